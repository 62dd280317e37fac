"""Reads recorded rows, checks them against the rules, and applies what the table did."""
