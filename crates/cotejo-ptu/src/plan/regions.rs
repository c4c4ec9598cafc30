//! Azure's public regions. A plan can add newer ones under `regions`.

pub(super) fn known() -> impl Iterator<Item = &'static str> {
    "australiacentral australiaeast australiasoutheast austriaeast belgiumcentral brazilsouth canadacentral canadaeast \
     centralindia centralus chilecentral denmarkeast eastasia eastus eastus2 francecentral germanywestcentral indonesiacentral \
     israelcentral italynorth japaneast japanwest koreacentral koreasouth malaysiawest mexicocentral newzealandnorth \
     northcentralus northeurope norwayeast polandcentral qatarcentral southafricanorth southcentralus southeastasia southindia \
     spaincentral swedencentral switzerlandnorth switzerlandwest uaenorth uksouth ukwest westcentralus westeurope westindia \
     westus westus2 westus3"
        .split(' ')
}
