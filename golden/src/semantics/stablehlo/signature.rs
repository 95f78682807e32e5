//! How a function says that its arguments and results lie on the mesh.

use ttir_ir::dialects::Func;
use ttir_ir::{Attr, OpError, OpRef, ValueRef, View};
use ttir_stablehlo::ops::CustomCall;
use ttir_stablehlo::sdy::ManualComputation;
use ttir_stablehlo::sdy::kinds::Sharding;

use super::{gspmd, shardy};
use crate::{EvalError, Tiling};

impl Tiling {
    /// How the arguments and how the results of a StableHLO function lie on so many `devices`; `None` where
    /// it does not say. Its `sdy.sharding` or `mhlo.sharding` counts first, and then that of the manual
    /// computation or the custom call that takes the argument or gives the result.
    ///
    /// ```
    /// use ttir_golden::{Entry, Tiling};
    ///
    /// let text = r#"sdy.mesh @mesh = <["x"=2, "y"=4]>
    /// func.func @main(%x: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"y"}]>}) -> tensor<8x8xf32> {
    ///   return %x : tensor<8x8xf32>
    /// }"#;
    /// let module = ttir_ir::text::parse_module(&ttir_golden::registry(), text, &Default::default())?;
    /// let [arguments, results] = Tiling::of_function(Entry::public(&module)[0].function(), 8)?;
    /// assert_eq!(arguments[0].as_ref().unwrap().parts(), [1, 4]);
    /// assert_eq!(results, [None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_function(function: Func<'_>, devices: usize) -> Result<[Vec<Option<Self>>; 2], EvalError> {
        let op = function.op();
        let tiling = |value: ValueRef<'_>, said: Option<Said<'_>>| {
            let rank = value.tensor_type().map_or(0, |ty| ty.rank());
            said.map(|said| said.tiling(op, rank, devices)).transpose().map_err(|why| EvalError::at(op, why))
        };
        let arguments =
            op.body().into_iter().flat_map(|body| body.arguments()).enumerate().map(|(index, value)| {
                tiling(
                    value,
                    Said::among(op, function.argument_attrs(index)).or_else(|| Said::by_user(value)),
                )
            });
        let results = function.return_op().into_iter().flat_map(|end| end.operands()).enumerate().map(
            |(index, value)| {
                tiling(
                    value,
                    Said::among(op, function.result_attrs(index)).or_else(|| Said::by_producer(value)),
                )
            },
        );
        Ok([arguments.collect::<Result<_, _>>()?, results.collect::<Result<_, _>>()?])
    }
}

enum Said<'m> {
    Shardy(Sharding),
    Gspmd(&'m str),
}

impl<'m> Said<'m> {
    fn among(op: OpRef<'m>, attributes: Attr) -> Option<Self> {
        let (context, get) = (op.context(), |name| op.context().dict_get(attributes, name));
        let shardy = get("sdy.sharding").and_then(|sharding| context.read(sharding)).map(Self::Shardy);
        shardy.or_else(|| context.as_string(get(gspmd::ATTRIBUTE)?).map(Self::Gspmd))
    }

    fn by_user(value: ValueRef<'m>) -> Option<Self> {
        value.uses().find_map(|operand| match operand.user().cast::<ManualComputation<'_>>() {
            Some(user) => {
                user.in_shardings().shardings.into_iter().nth(operand.operand_index()).map(Self::Shardy)
            }
            None => {
                let call = operand
                    .user()
                    .cast::<CustomCall<'_>>()
                    .filter(|call| call.call_target_name() == "Sharding")?;
                gspmd::mark_of(call.results().first()?).map(Self::Gspmd)
            }
        })
    }

    fn by_producer(value: ValueRef<'m>) -> Option<Self> {
        match value.producer::<ManualComputation<'_>>() {
            Some(producer) => {
                producer.out_shardings().shardings.into_iter().nth(value.result_index()?).map(Self::Shardy)
            }
            None => gspmd::mark_of(value).map(Self::Gspmd),
        }
    }

    fn tiling(self, op: OpRef<'_>, rank: usize, devices: usize) -> Result<Tiling, OpError> {
        match self {
            Self::Shardy(sharding) => shardy::tiling(op, &sharding, devices, None, &[]),
            Self::Gspmd(text) => gspmd::parse(text, rank, devices),
        }
    }
}
