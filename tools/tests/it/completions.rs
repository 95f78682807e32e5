//! Shell completions.

use crate::opt::opt;
use crate::support::{repository, ttir};

fn scripts(shell: &str) -> [String; 2] {
    [ttir(&repository(""), &format!("completions {shell}")).stdout, opt(&["--completions", shell], "").1]
}

#[test]
fn every_shell_learns_the_options_and_the_passes() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let [ttir, opt] = scripts(shell);
        assert!(ttir.contains("pass-command") && opt.contains("ttir-erase-inverse-ops"), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_values_and_passes() {
    let scripts = scripts("bash").concat();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scripts"), scripts).unwrap();
    for (line, expected) in [
        ("ttir re", "reduce"),
        ("ttir check --aga", "--against"),
        ("ttir run --backend r", "reference"),
        ("ttir-opt --ttir-fus", "--ttir-fusing"),
    ] {
        // Calls the function that `complete` has registered, as the Tab key would.
        const TAB: &str = r#". ./scripts; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            [[ $(complete -p "$1") =~ -F\ ([^ ]+) ]] && "${BASH_REMATCH[1]}" "$1" "${@: -1}" "${@: -2:1}"
            echo "${COMPREPLY[*]}""#;
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&folder).args(["-c", TAB, "bash"]).args(line.split(' '));
        assert_eq!(crate::support::Finished::of(&mut bash).stdout.trim(), expected, "{line}");
    }
}
