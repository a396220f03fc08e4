"""The diary, the calls and the inbox, for the owner's own assistant."""
