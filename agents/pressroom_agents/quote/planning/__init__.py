"""The planner without a model: it reads the request and deals the sources' facts out to sections."""
