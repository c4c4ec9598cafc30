//! Exact sizing, quota and billing for Azure Foundry provisioned throughput.
