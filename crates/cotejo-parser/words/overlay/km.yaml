yes: [បាទ, ចាស]
no: [ទេ]
unlimited: [គ្មានដែនកំណត់]
total: [សរុប]
