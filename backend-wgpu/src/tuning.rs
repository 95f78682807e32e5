//! Which kernels a device runs.

use std::ffi::OsStr;

use ttir_kernels::BackendError;

/// What the kernels are shaped for. The variable `TTIR_GPU_KERNELS` names one, in place of the adapter's own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tuning {
    /// `hardware`: a real GPU, with subgroup operations if it has them.
    Hardware,
    /// `portable`: a real GPU, with no optional feature. The results have the same bits.
    Portable,
    /// `software`: a driver that imitates a GPU on the CPU.
    Software,
}

impl Tuning {
    const VARIABLE: &str = "TTIR_GPU_KERNELS";

    /// The tuning that the environment names, or else that for a real GPU or a software adapter.
    pub(crate) fn from_environment(hardware: bool) -> Result<Self, BackendError> {
        Self::named(&std::env::var_os(Self::VARIABLE).unwrap_or_default(), hardware)
    }

    fn named(name: &OsStr, hardware: bool) -> Result<Self, BackendError> {
        match name.to_string_lossy().trim().to_lowercase().as_str() {
            "" => Ok(if hardware { Self::Hardware } else { Self::Software }),
            "hardware" => Ok(Self::Hardware),
            "portable" => Ok(Self::Portable),
            "software" => Ok(Self::Software),
            _ => Err(BackendError::Device(format!(
                "{} is '{}', but must be hardware, portable or software",
                Self::VARIABLE,
                name.display()
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_outranks_the_adapters_type() {
        let named = |name: &str, hardware| Tuning::named(name.as_ref(), hardware);
        assert_eq!([named("", true), named("", false)], [Ok(Tuning::Hardware), Ok(Tuning::Software)]);
        assert_eq!(
            [named("Portable", false), named("software", true)],
            [Ok(Tuning::Portable), Ok(Tuning::Software)]
        );
        assert!(named("fast", true).unwrap_err().to_string().contains("TTIR_GPU_KERNELS is 'fast'"));
    }
}
