//! The inputs since the last start, which rebuild the engine when they are sent again.

use messages::protocol::{Input, Update};

#[derive(Default)]
pub struct Journal {
    inputs: Vec<Input>,
    /// Inputs from here on had no visible effect, so their order doesn't matter and they can be merged.
    quiet_from: usize,
}

impl Journal {
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn record(&mut self, input: Input, update: &Update) {
        match input {
            // The language outlives a cluster.
            Input::Start(_) => self.inputs.retain(|earlier| matches!(earlier, Input::Speak { .. })),
            Input::Speak { .. } => self.inputs.retain(|earlier| !matches!(earlier, Input::Speak { .. })),
            _ => {}
        }
        let mergeable = matches!(input, Input::Advance { .. } | Input::WriteFile { .. });
        if !mergeable || !update.events.is_empty() || !update.traces.is_empty() {
            self.inputs.push(input);
            self.quiet_from = self.inputs.len();
        } else if !self.inputs[self.quiet_from..].iter_mut().any(|earlier| absorb(earlier, &input)) {
            self.inputs.push(input);
        }
    }

    /// Gives up the cluster and keeps the files as they were last sent.
    pub fn keep_only_files(&mut self) {
        self.inputs.retain_mut(|input| match input {
            Input::Start(start) => {
                start.objects = None;
                true
            }
            _ => matches!(
                input,
                Input::WriteFile { .. }
                    | Input::RemoveFile { .. }
                    | Input::ActAs { .. }
                    | Input::Speak { .. }
                    | Input::SupportSince { .. }
            ),
        });
        self.quiet_from = self.inputs.len();
    }
}

/// Makes `earlier` stand for both inputs, if it can.
pub fn absorb(earlier: &mut Input, later: &Input) -> bool {
    match (earlier, later) {
        (Input::Advance { ms }, Input::Advance { ms: more }) => {
            ms.checked_add(*more).map(|sum| *ms = sum).is_some()
        }
        (Input::WriteFile { name, text }, Input::WriteFile { name: same, text: newer }) if name == same => {
            text.clone_from(newer);
            true
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(text: &str) -> Input {
        Input::WriteFile { name: "a.yaml".into(), text: text.into() }
    }

    #[test]
    fn typing_and_ticks_merge_but_never_across_a_command() {
        let tick = Input::Advance { ms: 500 };
        let run = Input::Run { terminal: 1, line: "cat a.yaml".into() };
        let mut journal = Journal::default();
        for input in
            [write("a"), tick.clone(), write("ab"), tick.clone(), run.clone(), write("abc"), tick.clone()]
        {
            journal.record(input, &Update::default());
        }
        assert_eq!(journal.inputs(), [write("ab"), Input::Advance { ms: 1000 }, run, write("abc"), tick]);
    }
}
