"""The pytest suites that every backend must pass, whether built in or a third party's."""
