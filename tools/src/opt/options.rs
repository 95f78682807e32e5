//! The command line of `ttir-opt`, in the manner of LLVM's tools.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Args, Command, CommandFactory, FromArgMatches, Parser, ValueEnum};
use ttir_ir::Severity;
use ttir_ir::pass::{Passes, Pipeline};
use ttir_ir::text::{PrintOptions, UnknownOps};

use super::checking::Checking;
use super::dumps::Dumping;
use crate::completions::Shell;
use crate::specs::Specs;

const SPLIT_MARKER: &str = "// -----";

/// Parses and verifies MLIR text, runs passes on it, and prints it. Long options take one dash or two.
#[derive(Parser)]
#[command(name = "ttir-opt", version, args_override_self = true)]
pub(super) struct Options {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(super) input: PathBuf,
    /// The file to write, which appears whole or not at all
    #[arg(short, alias = "o", value_name = "OUT", default_value = "-")]
    pub(super) output: PathBuf,
    /// Accept ops of dialects that are not registered
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Accept a dump in an older form of TTIR, and rewrite it to today's
    #[arg(long)]
    pub(super) upgrade: bool,
    /// Of a log with several modules, take the one with this number or name
    #[arg(long, value_name = "N|NAME", conflicts_with_all = ["split_input_file", "verify_diagnostics"])]
    pub(super) stage: Option<String>,
    /// Treat the parts between marker lines as files of their own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = SPLIT_MARKER)]
    pub(super) split_input_file: Option<String>,
    /// The line to print between the parts
    #[arg(long, value_name = "MARKER", default_value = SPLIT_MARKER)]
    pub(super) output_split_marker: String,
    /// Succeed only if the diagnostics are those of the `expected-error {{...}}` comments
    #[arg(long)]
    pub(super) verify_diagnostics: bool,
    /// Print the input and the output, read them back, and fail unless they are the same
    #[arg(long)]
    pub(super) verify_roundtrip: bool,
    /// The least serious diagnostics that are shown
    #[arg(long, value_name = "LEVEL", default_value = "remarks")]
    mlir_diagnostic_verbosity_level: Verbosity,
    /// Show no notes under diagnostics
    #[arg(long)]
    pub(super) mlir_disable_diagnostic_notes: bool,
    /// List the registered dialects
    #[arg(long)]
    pub(super) show_dialects: bool,
    #[command(flatten)]
    pub(super) specs: Specs,
    /// Print the script that completes this command in a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(super) completions: Option<Shell>,
    #[command(flatten, next_help_heading = "Running passes")]
    pub(super) running: Running,
    #[command(flatten, next_help_heading = "Dumping the module around passes")]
    pub(super) dumping: Dumping,
    #[command(flatten, next_help_heading = "Checking passes")]
    pub(super) checking: Checking,
    #[command(flatten, next_help_heading = "Printing")]
    printing: Printing,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
enum Verbosity {
    Errors,
    Warnings,
    Remarks,
}

#[derive(Args)]
pub(super) struct Running {
    /// Describe the passes and their options
    #[arg(long)]
    pub(super) list_passes: bool,
    /// Run these passes, as in 'builtin.module(canonicalize, ttir-fusing{option=value})'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pass_pipeline: Vec<String>,
    /// Print to stderr why patterns left ops as they were
    #[arg(long)]
    pub(super) explain_patterns: bool,
    /// Print the passes to stderr as a pipeline, with all their options
    #[arg(long)]
    pub(super) dump_pass_pipeline: bool,
    /// Verify the module after each pass; if false, only after the last
    #[arg(long, default_value_t = true, default_missing_value = "true", action = ArgAction::SetTrue)]
    pub(super) verify_each: bool,
    /// Print the time that each step took to stderr
    #[arg(long)]
    pub(super) mlir_timing: bool,
    /// Fold constants and check numerics on one thread
    #[arg(long)]
    pub(super) mlir_disable_threading: bool,
    /// The passes of all flags, in their order.
    #[arg(skip)]
    pub(super) pipeline: Pipeline,
}

#[derive(Debug, Args)]
struct Printing {
    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print no aliases and no resources
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Give no two values the same name
    #[arg(long)]
    mlir_print_unique_ssa_ids: bool,
    /// Changes nothing, since only verified modules are written
    #[arg(long, hide = true)]
    mlir_print_assume_verified: bool,
    /// Print regions as {...}
    #[arg(long)]
    mlir_print_skip_regions: bool,
    /// Print constants of more than N elements in hexadecimal; -1 for never
    #[arg(long, value_name = "N", default_value_t = 100, allow_negative_numbers = true)]
    mlir_print_elementsattrs_with_hex_if_larger: i64,
    /// Leave out the data of constants of more than N elements
    #[arg(long, value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
    /// Leave out resources of more than N characters
    #[arg(long, value_name = "N")]
    mlir_elide_resource_strings_if_larger: Option<usize>,
}

impl Options {
    /// Reads `args`, of which the first is the program's name.
    pub(super) fn from_args(
        args: impl IntoIterator<Item = OsString>,
        passes: &Passes,
    ) -> Result<Self, clap::Error> {
        let matches = command(passes).try_get_matches_from(with_two_dashes(args))?;
        let mut options = Self::from_arg_matches(&matches)?;
        let given = |id| {
            matches
                .indices_of(id)
                .into_iter()
                .flatten()
                .zip(matches.get_many::<String>(id).into_iter().flatten())
        };
        let single = |name, text| passes.invocation(name, text).map(|step| vec![step]);
        let flags = passes
            .iter()
            .flat_map(|pass| given(pass.name()).map(|(index, text)| (index, single(pass.name(), text))));
        let pipelines = given("pass_pipeline")
            .map(|(index, text)| (index, passes.pipeline(text).map(|pipeline| pipeline.steps)));
        let mut parts: Vec<_> = flags.chain(pipelines).collect();
        parts.sort_by_key(|(index, _)| *index);
        for (_, steps) in parts {
            let steps =
                steps.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")))?;
            options.running.pipeline.steps.extend(steps);
        }
        options
            .dumping
            .check_names(passes)
            .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n")))?;
        if options.checking.check_numerics && options.running.pipeline.steps.is_empty() {
            let message = "--check-numerics has nothing to compare, since no pass is given\n";
            return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message));
        }
        Ok(options)
    }

    /// Whether diagnostics of `severity` are shown.
    pub(super) fn shows(&self, severity: Severity) -> bool {
        match severity {
            Severity::Error => true,
            Severity::Warning => self.mlir_diagnostic_verbosity_level >= Verbosity::Warnings,
            _ => self.mlir_diagnostic_verbosity_level == Verbosity::Remarks,
        }
    }

    pub(super) fn unknown_ops(&self) -> UnknownOps {
        if self.allow_unregistered_dialect { UnknownOps::AllowInOpenDialects } else { UnknownOps::Refuse }
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        let (flags, mut options) = (&self.printing, PrintOptions::default());
        options.generic = flags.mlir_print_op_generic;
        options.debug_info = flags.mlir_print_debuginfo;
        options.local_scope = flags.mlir_print_local_scope;
        options.unique_ids = flags.mlir_print_unique_ssa_ids;
        options.skip_regions = flags.mlir_print_skip_regions;
        options.hex_elements_above = usize::try_from(flags.mlir_print_elementsattrs_with_hex_if_larger).ok();
        options.elide_elements_above = flags.mlir_elide_elementsattrs_if_larger;
        options.elide_resources_above = flags.mlir_elide_resource_strings_if_larger;
        options
    }
}

/// The command line, with a flag for each of `passes`.
pub(super) fn command(passes: &Passes) -> Command {
    let flags = passes.iter().map(|pass| {
        let flag = Arg::new(pass.name()).long(pass.name()).help(pass.summary()).help_heading("Passes");
        flag.action(ArgAction::Append)
            .value_name("OPTIONS")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
    });
    Options::command().mut_args(with_optional_bool).args(flags)
}

/// Lets a flag be written `--flag=false` or `--flag=1` too.
fn with_optional_bool(arg: Arg) -> Arg {
    if !matches!(arg.get_action(), ArgAction::SetTrue) {
        return arg;
    }
    arg.num_args(0..=1)
        .require_equals(true)
        .value_name("BOOL")
        .value_parser(BoolishValueParser::new())
        .hide_possible_values(true)
}

/// Rewrites `-long-option` as `--long-option`, up to a `--`.
fn with_two_dashes(args: impl IntoIterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut are_options_over = false;
    args.into_iter().map(move |arg| {
        are_options_over |= arg == "--";
        match arg.as_encoded_bytes() {
            [b'-', b'a'..=b'z', b'a'..=b'z' | b'0'..=b'9' | b'-', ..] if !are_options_over => {
                ["-".as_ref(), arg.as_os_str()].into_iter().collect()
            }
            _ => arg,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Options {
        Options::from_args(line.split(' ').map(OsString::from), &Passes::generic()).unwrap()
    }

    #[test]
    fn options_take_one_dash_or_two_and_a_value_either_way() {
        let options =
            parse("opt -mlir-print-op-generic in.mlir -mlir-elide-elementsattrs-if-larger 4 -o=out");
        assert!(options.print_options().generic);
        assert_eq!(options.print_options().elide_elements_above, Some(4));
        assert_eq!([options.input, options.output], ["in.mlir", "out"].map(PathBuf::from));
    }

    #[test]
    fn passes_run_in_the_order_of_their_flags() {
        let steps =
            parse("opt --cse -canonicalize --pass-pipeline=inline,cse --cse in.mlir").running.pipeline.steps;
        let names: Vec<_> = steps.iter().map(|step| step.pass().name()).collect();
        assert_eq!(names, ["cse", "canonicalize", "inline", "cse", "cse"]);
    }

    #[test]
    fn flags_take_a_boolean_but_never_the_next_word() {
        let options = parse("opt --mlir-print-debuginfo --mlir-print-debuginfo=0 --split-input-file in.mlir");
        assert!(!options.print_options().debug_info);
        assert_eq!(options.split_input_file.as_deref(), Some("// -----"));
        assert_eq!(options.input, PathBuf::from("in.mlir"));
    }
}
