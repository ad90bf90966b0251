//! Aligns tab-separated text, as Go's `text/tabwriter` does.

use super::MAX_OUTPUT;

/// How cells are spaced, and what has been learnt of the columns' widths.
pub struct Columns {
    minimum: usize,
    padding: usize,
    /// The widest that each column has been, if columns never narrow again.
    remembered: Option<Vec<usize>>,
}

impl Columns {
    /// For kubectl's tables, whose columns keep their width from one batch of rows to the next.
    pub fn table() -> Self {
        Self { minimum: 6, padding: 3, remembered: Some(Vec::new()) }
    }

    /// For `kubectl describe`.
    pub fn description() -> Self {
        Self { minimum: 0, padding: 2, remembered: None }
    }

    /// A tab ends a cell. A column is the run of cells that stand right below each other.
    ///
    /// One wide cell widens every row, so past [`MAX_OUTPUT`] cells are only set apart.
    pub fn align(&mut self, text: &str) -> String {
        let lines: Vec<Vec<&str>> = text.split('\n').map(|line| line.split('\t').collect()).collect();
        let mut widths: Vec<usize> = Vec::new();
        let mut out = String::new();
        for (row, cells) in lines.iter().enumerate() {
            let ended = cells.len() - 1;
            widths.truncate(ended);
            for column in widths.len()..ended {
                let run = lines[row..].iter().take_while(|below| below.len() > column + 1);
                let widest = run.map(|below| below[column].chars().count()).max().unwrap_or(0);
                widths.push(self.width(column, widest));
            }
            for (column, cell) in cells.iter().enumerate() {
                let width = widths.get(column).copied().unwrap_or(0);
                out.push_str(cell);
                let gap = width.saturating_sub(cell.chars().count());
                let gap = if out.len() + gap > MAX_OUTPUT { gap.min(self.padding) } else { gap };
                out.extend(std::iter::repeat_n(' ', gap));
            }
            out.push('\n');
        }
        out.pop();
        out
    }

    fn width(&mut self, column: usize, widest: usize) -> usize {
        let width = self.minimum.max(widest + self.padding);
        let Some(remembered) = &mut self.remembered else { return width };
        remembered.resize(remembered.len().max(column + 1), 0);
        remembered[column] = remembered[column].max(width);
        remembered[column]
    }
}
