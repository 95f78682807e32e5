"""A function for each exposed op, with the arguments of the builder's method.

It builds in any module: at `ip`, or else at the end of the block that holds its first operand.
"""
