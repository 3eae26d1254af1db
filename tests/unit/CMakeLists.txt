stockstill_add_folders()
