"""The reviewer's second duty: studying past work for rules that a person may adopt."""
