"""A module for each kind of job. All are imported when a job is first looked up."""
