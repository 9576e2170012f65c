//! Lets threads share work that is to be done once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::base::Result;

/// Values that are made once each. A thread that wants one that is being made waits for it.
pub(super) struct Memo<K, V>(Mutex<HashMap<K, Arc<Mutex<Option<V>>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Runs `job` on the value's slot, while no other thread can.
    pub(super) fn with<T>(&self, key: K, job: impl FnOnce(&mut Option<V>) -> T) -> T {
        let slot = Arc::clone(self.0.lock().entry(key).or_default());
        job(&mut slot.lock())
    }

    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }

    pub(super) fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<V> {
        self.with(key, |slot| match slot {
            Some(value) => Ok(value.clone()),
            None => Ok(slot.insert(make()?).clone()),
        })
    }
}
