"""The business file: hours, services, staff, facts and wording."""
