//! Transfers to and from a host or one other device, and the tokens that order them.

use ttir_ir::kinds::*;
use ttir_ir::{Attr, OpError, OpRef, bail, ensure, ops};

use crate::elements::classes::ANY_OR_PER_AXIS;
use crate::kinds::*;
use crate::rules::Rules;
use crate::shapes::ensure_len;
use crate::syntax::Forms;

ops! {
    /// Builders of transfers and tokens.
    pub trait TransferOps in "stablehlo" on crate::Stablehlo;

    /// A token that follows nothing.
    CreateToken = create_token() -> (output: any<Token>) {} [PURE]
        => gives(token), format("attr-dict `:` type(results)");
    /// A token that follows all of `inputs`.
    AfterAll = after_all(inputs: variadic_any<Token>) -> (result: any<Token>) {} [PURE] => one_type_form(), gives(token);
    /// Reads tensors from the host's queue. The last result is a token.
    Infeed = infeed(token: any<Token>) -> (results: variadic_any) { infeed_config: Str = "", layout: Option<Array> } []
        => verify(gives_tensors_and_token), verify(has_layout_per_tensor);
    /// Writes tensors to the host's queue.
    Outfeed = outfeed(inputs: variadic, token: any<Token>) -> (result: any<Token>) { outfeed_config: Str = "" } []
        => gives(token), over(ANY_OR_PER_AXIS);
    /// Sends tensors over a channel, to the host or to another device.
    Send = send(inputs: variadic, token: any<Token>) -> (result: any<Token>) {
        channel_handle: ChannelHandle, is_host_transfer: Bool = false, source_target_pairs: Option<I64Elements>,
    } [] => gives(token), over(ANY_OR_PER_AXIS), verify(sends_on_channel);
    /// Receives tensors over a channel. The last result is a token.
    Recv = recv(token: any<Token>) -> (results: variadic_any) {
        channel_handle: ChannelHandle, is_host_transfer: Bool = false, source_target_pairs: Option<I64Elements>,
    } [] => verify(gives_tensors_and_token), verify(receives_on_channel);
}

// The types of channel.
const BETWEEN_DEVICES: i64 = 1;
const TO_HOST: i64 = 2;
const FROM_HOST: i64 = 3;

fn token(_: OpRef<'_>) -> Result<Token, OpError> {
    Ok(Token {})
}

fn gives_tensors_and_token(op: OpRef<'_>) -> Result<(), OpError> {
    let mut results = op.results().iter();
    ensure!(
        results.next_back().is_some_and(|last| last.type_as::<Token>().is_some()),
        "needs a token as its last result"
    );
    results.try_for_each(|result| match result.as_tensor().filter(|tensor| tensor.ty().is_static()) {
        Some(tensor) => ANY_OR_PER_AXIS.check("its results", tensor),
        None => bail!(
            "needs tensors of static shape before its token, but has {}",
            op.context().display(result.type_id())
        ),
    })
}

fn has_layout_per_tensor(op: Infeed<'_>) -> Result<(), OpError> {
    let (context, Some(layouts)) = (op.context(), op.layout()) else { return Ok(()) };
    ensure_len("layout", layouts.len(), op.results().len() - 1)?;
    let is_order = |&layout: &Attr| {
        context.as_array(layout).is_some_and(|dims| dims.iter().all(|&dim| context.as_int(dim).is_some()))
    };
    ensure!(layouts.iter().all(is_order), "needs a list of integers for each tensor in 'layout'");
    Ok(())
}

fn sends_on_channel(op: Send<'_>) -> Result<(), OpError> {
    check_channel(&op.channel_handle(), if op.is_host_transfer() { TO_HOST } else { BETWEEN_DEVICES })
}

fn receives_on_channel(op: Recv<'_>) -> Result<(), OpError> {
    check_channel(&op.channel_handle(), if op.is_host_transfer() { FROM_HOST } else { BETWEEN_DEVICES })
}

fn check_channel(channel: &ChannelHandle, wanted: i64) -> Result<(), OpError> {
    ensure!(
        channel.kind == wanted,
        "needs a channel of type {wanted} for this 'is_host_transfer', but has {}",
        channel.kind
    );
    Ok(())
}
