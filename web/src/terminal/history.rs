//! Walks through earlier commands with the arrow keys, without losing the line that was being typed.

#[derive(Default)]
pub struct Recall {
    /// How many commands back the prompt is; 0 is the draft.
    depth: usize,
    draft: String,
}

impl Recall {
    pub fn older(&mut self, history: &[String], current: String) -> Option<String> {
        let line = history.iter().nth_back(self.depth)?;
        if self.depth == 0 {
            self.draft = current;
        }
        self.depth += 1;
        Some(line.clone())
    }

    pub fn newer(&mut self, history: &[String]) -> Option<String> {
        self.depth = self.depth.checked_sub(1)?;
        match self.depth.checked_sub(1) {
            Some(back) => history.iter().nth_back(back).cloned(),
            None => Some(std::mem::take(&mut self.draft)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_draft_comes_back() {
        let history = ["a".to_owned(), "b".to_owned()];
        let mut recall = Recall::default();
        let up = ["draft", "b", "a"].map(|current| recall.older(&history, current.into()));
        assert_eq!(up, [Some("b".into()), Some("a".into()), None]);
        assert_eq!([(); 3].map(|()| recall.newer(&history)), [Some("b".into()), Some("draft".into()), None]);
    }
}
