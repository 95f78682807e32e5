//! Properties that an op declares once and that generic code reads.

bitflags::bitflags! {
    /// What the verifier, the passes and the generic create may assume of an op.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u64 {
        /// Has no effects: may be removed when unused, and merged with an equal op.
        const PURE = 1 << 0;
        /// Changes its `written` operands in place.
        const WRITES_MEMORY = 1 << 1;
        /// Has effects that depend on its types, such as allocating its result.
        const COMPUTED_EFFECTS = 1 << 2;
        /// Ends a block.
        const TERMINATOR = 1 << 3;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 4;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 5;
        /// Its entry blocks have no arguments.
        const NO_REGION_ARGUMENTS = 1 << 6;
        /// Its regions use no value from outside them.
        const ISOLATED_FROM_ABOVE = 1 << 7;
        /// In its single-block regions a value may be used before it is defined.
        const GRAPH_REGIONS = 1 << 8;
        /// The ops directly inside it have distinct `sym_name`s.
        const SYMBOL_TABLE = 1 << 9;
        /// Its optional and variadic operand groups can grow and shrink in place.
        const RESIZABLE_OPERAND_LIST = 1 << 10;
        /// Records the size of each operand group in `operandSegmentSizes`.
        const OPERAND_SEGMENT_SIZES = 1 << 11;
        /// Each result element depends only on the operand elements at the same position.
        const ELEMENTWISE = 1 << 12;
        /// Its result has the shape that its operands broadcast to.
        const BROADCASTABLE = 1 << 13;
        /// `f(x, y)` equals `f(y, x)`.
        const COMMUTATIVE = 1 << 14;
        /// `f(f(x))` equals `f(x)`.
        const IDEMPOTENT = 1 << 15;
        /// `f(x, x)` equals `x`.
        const BINARY_IDEMPOTENT = 1 << 16;
        /// `f(f(x))` equals `x`.
        const INVOLUTION = 1 << 17;
        /// Its result is a value known from its attributes.
        const CONSTANT = 1 << 18;
        /// Makes a tensor from no operands.
        const CREATION = 1 << 19;
        /// Moves elements without changing them.
        const TENSOR_MANIPULATION = 1 << 20;
        /// Communicates between devices.
        const COLLECTIVE = 1 << 21;
        /// Its results may not be computed ahead of time and kept.
        const NON_CACHEABLE = 1 << 22;
        /// Updates a cache tensor.
        const CACHE = 1 << 23;
        /// Takes its outputs as trailing operands.
        const DESTINATION_STYLE = 1 << 24;
        /// All its variadic operand groups have one size, which so needs no `operandSegmentSizes`.
        const EQUAL_VARIADIC_OPERANDS = 1 << 25;
        /// Frees its operands, which no later op may use.
        const FREES_OPERANDS = 1 << 26;
    }
}
