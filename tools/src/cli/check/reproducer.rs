//! The command that runs a guilty op alone.

use std::ffi::OsString;

use ttir_golden::check::Report;

use super::Check;
use crate::cli::options::Context;
use crate::job::Found;
use crate::output::quoted;

impl Check {
    /// The `ttir split` command for the ops of the first failure, if any op is at fault.
    pub(super) fn reproducer(&self, found: &Found, report: &Report, context: &Context<'_>) -> Option<String> {
        /// For a longer span, the whole module is split.
        const MOST_VALUES: usize = 8;
        let first = report
            .failures()
            .next()
            .filter(|finding| finding.site.value.starts_with('%') && !finding.is_lost)?;
        let (span, options) = (&first.span, context.options);
        let mut sites = report.findings.iter().map(|finding| &finding.site).chain(span);
        let is_one_function = sites.all(|site| site.function == span[0].function);
        let values = span.iter().filter(|_| span.len() <= MOST_VALUES).map(|site| match is_one_function {
            true => ("--value", Some(site.value.as_str().into())),
            false => ("--value", Some(format!("{}/{}", site.function, site.value).into())),
        });
        let dump = self.actual.iter().filter(|_| self.inputs.is_empty() && options.seed.is_none());
        // Only a file holds the arguments of a later draw.
        let is_drawn = report.failures().any(|finding| finding.draw > Some(0));
        let inputs = if is_drawn {
            vec![options.save_inputs.as_ref()?]
        } else {
            self.inputs.iter().chain(dump).collect()
        };
        let flags =
            inputs.into_iter().map(|path| ("--inputs", Some(OsString::from(path)))).chain(values).chain([
                ("--actual", self.actual.as_ref().map(Into::into)),
                ("--function", self.function.as_ref().map(Into::into)),
                ("--seed", options.seed.map(|seed| seed.to_string().into())),
                ("--mesh", options.mesh.map(|mesh| mesh.to_string().into())),
            ]);
        let flags: String = flags
            .chain(context.flags.specs.given().map(|spec| ("--ops", Some(spec.into()))))
            .filter_map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value?))))
            .collect();
        let rounding = if context.flags.round_inputs { " --round-inputs" } else { "" };
        Some(format!("ttir split {} -o repro{flags}{rounding}", quoted(found.path.as_os_str())))
    }
}
