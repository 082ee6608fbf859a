//! Slow work that follows a changing input, off the frame loop.

use std::thread::{self, JoinHandle};

/// One job runs at a time, and inputs that come and go meanwhile are skipped.
pub struct Background<Input, Output> {
    /// The input of the latest job.
    asked: Option<Input>,
    job: Option<JoinHandle<Output>>,
    latest: Option<Output>,
}

impl<Input, Output> Default for Background<Input, Output> {
    fn default() -> Self {
        Self { asked: None, job: None, latest: None }
    }
}

impl<Input: Clone + PartialEq + Send + 'static, Output: Send + 'static> Background<Input, Output> {
    /// Says whether there is a new result.
    pub fn follow(&mut self, input: &Input, work: fn(&Input) -> Output) -> bool {
        let finished = self.job.take_if(|job| job.is_finished());
        let has_news = finished.map(|job| self.latest = job.join().ok()).is_some();
        if self.job.is_none() && self.asked.as_ref() != Some(input) {
            let input = self.asked.insert(input.clone()).clone();
            self.job = Some(thread::spawn(move || work(&input)));
        }
        has_news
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
    let mut doubled = Background::default();
    let mut follow = |input: u8| {
        doubled.follow(&input, |input| input * 2);
        doubled.latest().copied().filter(|_| !doubled.is_busy())
    };
    assert_eq!([1, 2, 3].map(&mut follow), [None; 3]);
    assert_eq!(std::iter::repeat(3).find_map(follow), Some(6));
}
