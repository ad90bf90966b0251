//! Finds the release that a command line needs, by running it on copies of the cluster.

use api::Release;
use messages::trace::Ending;
use shell::Shell;

use crate::requests;

/// The first later release whose kubectl has the verbs, flags and kinds that this one's lacks for `line`.
///
/// `directory` is where the line was typed, and `user` the acting one.
pub fn first_release_for(shell: &Shell, line: &str, directory: &str, user: Option<&str>) -> Option<Release> {
    let run_on = |release| {
        let mut copy = copy_on(release, shell);
        copy.act_as(user.map(String::from));
        if !directory.is_empty() {
            copy.run(&format!("cd '{}'", directory.replace('\'', r"'\''")));
        }
        Attempt::of(&mut copy, line)
    };
    // Most failures are slips that no release forgives, and one try shows that.
    let on_latest = run_on(Release::LATEST);
    if on_latest.has_client_error {
        return None;
    }
    // The failed line may itself have supplied what it lacked, such as a CRD.
    let on_present = run_on(shell.release());
    let mends = |attempt: &Attempt| !attempt.has_client_error && attempt.runs >= on_present.runs;
    if !on_present.has_client_error || !mends(&on_latest) {
        return None;
    }
    let mut later = Release::ALL.iter().copied().filter(|release| *release > shell.release());
    later.find(|&release| release == Release::LATEST || mends(&run_on(release)))
}

struct Attempt {
    /// How often kubectl ran. A line that ends sooner may not have reached its fault.
    runs: usize,
    has_client_error: bool,
}

impl Attempt {
    fn of(shell: &mut Shell, line: &str) -> Self {
        shell.take_invocations();
        shell.run(line);
        let invocations = shell.take_invocations();
        let summaries = requests::summarize(&invocations, std::iter::empty());
        let has_client_error =
            summaries.iter().any(|summary| matches!(summary.ending, Ending::ClientError { .. }));
        Self { runs: invocations.len(), has_client_error }
    }
}

fn copy_on(release: Release, shell: &Shell) -> Shell {
    let mut copy = Shell::with_release(release, shell::Options { now_ms: shell.now_ms(), ..shell.options() });
    for (name, text) in shell.files().iter() {
        copy.write_file(name, text);
    }
    let original = shell.cluster();
    copy.with_cluster(|cluster| cluster.load(original.export(), original.revision()));
    copy
}
