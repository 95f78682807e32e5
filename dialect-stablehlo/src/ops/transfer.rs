//! Transfers to and from a host or one other device, and the tokens that order them.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;
use crate::syntax::Forms;

ops! {
    /// Builders of transfers and tokens.
    pub trait TransferOps in "stablehlo";

    /// A token that follows nothing.
    CreateToken = create_token() -> (output: any<Token>) {} [PURE] => format("attr-dict `:` type(results)");
    /// A token that follows all of `inputs`.
    AfterAll = after_all(inputs: variadic_any<Token>) -> (result: any<Token>) {} [PURE] => one_type_form();
    /// Reads tensors from the host's queue. The last result is a token.
    Infeed = infeed(token: any<Token>) -> (results: variadic_any) { infeed_config: Str = "", layout: Option<Array> } [];
    /// Writes tensors to the host's queue.
    Outfeed = outfeed(inputs: variadic, token: any<Token>) -> (result: any<Token>) { outfeed_config: Str = "" } [];
    /// Sends tensors over a channel, to the host or to another device.
    Send = send(inputs: variadic, token: any<Token>) -> (result: any<Token>) {
        channel_handle: ChannelHandle, is_host_transfer: Bool = false, source_target_pairs: Option<I64Elements>,
    } [];
    /// Receives tensors over a channel. The last result is a token.
    Recv = recv(token: any<Token>) -> (results: variadic_any) {
        channel_handle: ChannelHandle, is_host_transfer: Bool = false, source_target_pairs: Option<I64Elements>,
    } [];
}
