//! Recomputes a slow result off the frame loop whenever its input changes.

use crate::task::Task;

/// One job runs at a time, and inputs that come and go meanwhile are skipped.
pub struct BackgroundJob<Input, Output> {
    /// The input of the latest job.
    last_input: Option<Input>,
    job: Option<Task<Output>>,
    latest: Option<Output>,
}

impl<Input, Output> Default for BackgroundJob<Input, Output> {
    fn default() -> Self {
        Self { last_input: None, job: None, latest: None }
    }
}

impl<Input: Clone + PartialEq + Send + 'static, Output: Send + 'static>
    BackgroundJob<Input, Output>
{
    /// Starts a job if the input has changed. Returns whether a new result has arrived.
    pub fn update(&mut self, input: &Input, work: fn(&Input) -> Output) -> bool {
        let finished = self.job.take_if(|job| job.is_finished());
        let has_new_result = finished.map(|job| self.latest = job.join()).is_some();
        if self.job.is_none() && self.last_input.as_ref() != Some(input) {
            let input = self.last_input.insert(input.clone()).clone();
            self.job = Some(Task::spawn(move || work(&input)));
        }
        has_new_result
    }

    /// While it is busy, this is for an earlier input.
    pub fn latest(&self) -> Option<&Output> {
        self.latest.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}

#[test]
fn the_result_ends_up_being_for_the_last_input() {
    let mut doubled = BackgroundJob::default();
    let mut update = |input: u8| {
        doubled.update(&input, |input| input * 2);
        doubled.latest().copied().filter(|_| !doubled.is_busy())
    };
    assert_eq!([1, 2, 3].map(&mut update), [None; 3]);
    assert_eq!(std::iter::repeat(3).find_map(update), Some(6));
}
