stockstill_tests(app stockstill_app)
