yes: [ແມ່ນ]
no: [ບໍ່]
unlimited: [ບໍ່ຈຳກັດ]
total: [ລວມ]
