//! Tells totals over long steps from a log, in a file that does not state its step.

use cotejo_model::Diagnostic;

use super::too_coarse;

/// Exports come in steps of five minutes and its multiples, so few rows give such a step away.
const ROWS_FOR_A_USUAL_STEP: usize = 4;
/// A sparse log could keep to any other step by chance for some rows, but not for this many.
const ROWS_FOR_ANY_STEP: usize = 12;

/// The longest step on which all the times so far lie.
#[derive(Default)]
pub(super) struct Steps {
    /// Different times, in seconds, up to as many as the verdict needs.
    times: Vec<i64>,
    /// The greatest common divisor of their distances from the first, in seconds.
    step: u64,
}

impl Steps {
    pub fn see(&mut self, second: i64) {
        if self.times.len() < ROWS_FOR_ANY_STEP && !self.times.contains(&second) {
            self.times.push(second);
        }

        let mut distance = second.abs_diff(self.times[0]);
        while distance != 0 {
            (self.step, distance) = (distance, self.step % distance);
        }
    }

    /// Refuses the file if its times lie on a step of several minutes.
    pub fn check(&self, path: &str) -> Result<(), Diagnostic> {
        let minutes = self.step / 60;
        let rows_needed = if minutes.is_multiple_of(5) {
            ROWS_FOR_A_USUAL_STEP
        } else {
            ROWS_FOR_ANY_STEP
        };

        if self.step.is_multiple_of(60) && minutes > 1 && self.times.len() >= rows_needed {
            let refusal = too_coarse(path, &format!("{minutes} minutes"));
            let help = format!(
                "{}; if each row does count one minute, add a column `TimeGrain` of `PT1M`",
                refusal.help.as_deref().unwrap_or_default()
            );
            return Err(refusal.help(help));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(minutes: impl IntoIterator<Item = i64>) -> bool {
        let mut steps = Steps::default();
        for minute in minutes {
            steps.see(1_800_000_000 + minute * 60);
        }
        steps.check("usage.csv").is_err()
    }

    #[test]
    fn times_on_a_long_step_are_refused_even_with_gaps() {
        assert!(is_refused([7, 67, 247, 127]));
        assert!(is_refused((0..20).map(|row| row * 2)));
    }

    #[test]
    fn a_sparse_log_is_not() {
        assert!(!is_refused([0, 0, 60, 60]));
        assert!(!is_refused([0, 2, 8, 14, 20]));
        assert!(!is_refused([0, 60, 120, 180, 181]));
    }
}
