//! Slow work in a browser, which has no threads. It is done between frames, after the next is shown.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gloo_timers::future::sleep;

const NEXT_FRAME: Duration = Duration::from_millis(40);

pub struct Task<T>(Rc<RefCell<Option<T>>>);

impl<T: 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + 'static) -> Self {
        let outcome = Rc::new(RefCell::new(None));
        let wanted = Rc::downgrade(&outcome);
        wasm_bindgen_futures::spawn_local(async move {
            sleep(NEXT_FRAME).await;
            if let Some(outcome) = wanted.upgrade() {
                outcome.replace(Some(work()));
            }
        });
        Self(outcome)
    }

    pub fn is_finished(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// None if it has not finished, since a page cannot wait.
    pub fn join(self) -> Option<T> {
        self.0.take()
    }
}
