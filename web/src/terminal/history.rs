//! Walks through earlier commands with the arrow keys, without losing what was typed on the way.

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Recall {
    /// How many commands back the prompt is; 0 is the draft.
    depth: usize,
    /// The lines that were left, as they were then, by their depth.
    left: Vec<String>,
}

impl Recall {
    pub fn older(&mut self, history: &[String], current: String) -> Option<String> {
        self.go_to(self.depth + 1, history, current)
    }

    pub fn newer(&mut self, history: &[String], current: String) -> Option<String> {
        self.go_to(self.depth.checked_sub(1)?, history, current)
    }

    fn go_to(&mut self, depth: usize, history: &[String], current: String) -> Option<String> {
        let as_run = || history.iter().nth_back(depth.checked_sub(1)?).cloned();
        let line = self.left.get(depth).cloned().or_else(as_run)?;
        match self.left.get_mut(self.depth) {
            Some(left) => *left = current,
            None => self.left.push(current),
        }
        self.depth = depth;
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draft_and_a_changed_command_come_back() {
        let history = ["a".to_owned(), "b".to_owned()];
        let mut recall = Recall::default();
        let up = ["draft", "b more", "a"].map(|current| recall.older(&history, current.into()));
        assert_eq!(up, [Some("b".into()), Some("a".into()), None]);
        let down = ["a", "b more", "draft"].map(|current| recall.newer(&history, current.into()));
        assert_eq!(down, [Some("b more".into()), Some("draft".into()), None]);
    }
}
