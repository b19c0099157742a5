"""The live page: what each seating shows at each point of a deal."""
