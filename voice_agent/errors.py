class UserError(Exception):
    """Something the user can put right. Its message names the cause and is shown without a traceback."""
