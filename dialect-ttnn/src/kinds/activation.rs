//! The elementwise functions that an op can apply to its result.

use ttir_ir::{AttrValue, attr_kinds, attrs, enum_attr};

use super::TypedFloat;

enum_attr! {
    /// A function of one element.
    #[non_exhaustive]
    pub enum UnaryOpType in "#ttnn.unary_op_type" {
        Exp = "exp", Recip = "recip", Gelu = "gelu", Relu = "relu", Sqrt = "sqrt", Sigmoid = "sigmoid", Log = "log",
        Tanh = "tanh", Log2 = "log2", Log10 = "log10", Sin = "sin", Cos = "cos", Abs = "abs", AbsInt32 = "abs_int32",
        Sign = "sign", Square = "square", Eqz = "eqz", Nez = "nez", Gtz = "gtz", Ltz = "ltz", Gez = "gez",
        Lez = "Lez", ReluMax = "relu_max", ReluMin = "relu_min", Power = "power", LeakyRelu = "leaky_relu",
        Elu = "elu", Exp2 = "exp2", Heaviside = "heaviside", Expm1 = "expm1", Signbit = "signbit", Asin = "asin",
        Acos = "acos", Rsqrt = "rsqrt", Relu6 = "relu6", Atan = "atan", Erf = "erf", Erfc = "erfc", IsInf = "is_inf",
        IsPosInf = "is_pos_inf", IsNegInf = "is_neg_inf", IsNan = "is_nan", LogicalNotUnary = "logical_not_unary",
        IsFinite = "is_finite", Erfinv = "erfinv", I0 = "i0", I1 = "i1", Tan = "tan", Rsub = "rsub", Rdiv = "rdiv",
        Silu = "silu", SoftPlus = "soft_plus", Identity = "identity", Neg = "neg", AddUnarySfpu = "add_unary_sfpu",
        SubUnarySfpu = "sub_unary_sfpu", MulUnarySfpu = "mul_unary_sfpu", DivUnarySfpu = "div_unary_sfpu",
        IdentityUint32 = "identity_uint32", UnaryNe = "unary_ne", UnaryGt = "unary_gt", UnaryLt = "unary_lt",
        TiledProd = "tiled_prod", Typecast = "typecast", BitwiseXor = "bitwise_xor", BitwiseNot = "bitwise_not",
        BitwiseAnd = "bitwise_and", BitwiseOr = "bitwise_or", RightShift = "right_shift", Floor = "floor",
        Ceil = "ceil", Round = "round", LeftShift = "left_shift", Remainder = "remainder", Fmod = "fmod",
        Dropout = "dropout", Fill = "fill", PreluSfpu = "prelu_sfpu", ZeroPoint = "zero_point",
        Hardsigmoid = "hardsigmoid",
    }
}

attrs! {
    /// A function of one element with its constants, such as the slope of `leaky_relu`.
    pub struct UnaryWithParam in "#ttnn.unary_with_param" { op_type: UnaryOpType, params: Vec<TypedFloat> = Vec::new() }
        => format("`<` `op_type` `=` $op_type (`,` `params` `=` `[` $params^ `]`)? `>`");
}

attr_kinds! {
    /// Functions that are applied one after another. A builder takes the attribute or its text.
    Activations = "[#ttnn.unary_with_param<...>, ...]", reads Vec<UnaryWithParam>, takes AttrValue,
    |context, attr| context.as_array(attr)?.iter().map(|&function| context.read(function)).collect(),
    |context, value| context.parse_attr(value.as_str()?).ok();
}
