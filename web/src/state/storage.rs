//! One saved work in the browser's database. The other side is web/ts/storage/.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use super::entries::Differences;
use super::history::{EarlierState, Reason};

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WorkEvent {
    /// Another tab may have saved something.
    ChangedElsewhere,
    /// The database has all that this tab gave it.
    Saved,
    /// The browser gives the site no more room.
    Full,
    /// There is no database, or it refuses for another reason.
    Unavailable,
    /// A later release has taken the database over.
    NewerFormat,
}

/// The work that was saved under another address: in a lesson, a link or a scenario file.
#[derive(Clone, PartialEq, Deserialize, TS)]
pub struct OtherWork {
    pub address: String,
    pub title: String,
    pub time: f64,
}

/// Why a state goes into the history.
#[derive(Serialize, TS)]
struct Keep {
    reason: Reason,
    /// Routine states are counted apart, so that they never push out the others.
    routine: bool,
}

pub struct Storage {
    work: SavedWork,
    _listener: Closure<dyn Fn(JsValue)>,
}

/// Methods that give an `Option` give `None` if the database cannot be read.
impl Storage {
    /// `None` if a later release has saved work in this browser.
    pub async fn open(address: &str, listen: impl Fn(WorkEvent) + 'static) -> Option<Self> {
        let listener = Closure::new(move |event| {
            if let Ok(event) = serde_wasm_bindgen::from_value(event) {
                listen(event);
            }
        });
        let storage = Self { work: SavedWork::new(address, &listener), _listener: listener };
        storage.work.open().await.is_truthy().then_some(storage)
    }

    pub fn set_title(&self, title: &str) {
        self.work.set_title(title);
    }

    /// What was saved since this tab last read. `flush` may save changes at the last moment, and those win.
    pub async fn read(&self, flush: impl Fn() + 'static) -> Option<Differences> {
        let flush = Closure::new(flush);
        answer(self.work.read(&flush).await)
    }

    /// With a reason, the state before the differences goes into the history.
    pub fn save(&self, differences: &Differences, keep: Option<&Reason>) {
        let keep = keep.map(|reason| Keep { reason: reason.clone(), routine: reason.is_routine() });
        self.work.save(argument(differences), argument(&keep));
    }

    /// The oldest first.
    pub async fn history(&self) -> Option<Vec<EarlierState>> {
        answer(self.work.history().await)
    }

    /// What turns the entries as they are saved now into those of the earlier state.
    pub async fn earlier_state(&self, id: u32) -> Option<Differences> {
        answer(self.work.earlier_state(id).await)
    }

    pub async fn forget_states(&self, ids: &[u32]) -> bool {
        self.work.forget_states(argument(&ids)).await.is_ok()
    }

    pub async fn other_works(&self) -> Option<Vec<OtherWork>> {
        answer(self.work.other_works().await)
    }

    pub async fn forget_other_work(&self, address: &str) -> bool {
        self.work.forget_other_work(address).await.is_ok()
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.work.close();
    }
}

fn argument(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

fn answer<T: DeserializeOwned>(result: Result<JsValue, JsValue>) -> Option<T> {
    serde_wasm_bindgen::from_value(result.ok()?).ok()
}

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    type SavedWork;

    #[wasm_bindgen(constructor)]
    fn new(address: &str, listener: &Closure<dyn Fn(JsValue)>) -> SavedWork;
    #[wasm_bindgen(method)]
    async fn open(this: &SavedWork) -> JsValue;
    #[wasm_bindgen(method)]
    fn close(this: &SavedWork);
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &SavedWork, title: &str);
    #[wasm_bindgen(method, catch)]
    async fn read(this: &SavedWork, flush: &Closure<dyn Fn()>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn save(this: &SavedWork, differences: JsValue, keep: JsValue);
    #[wasm_bindgen(method, catch)]
    async fn history(this: &SavedWork) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = earlierState)]
    async fn earlier_state(this: &SavedWork, id: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = forgetStates)]
    async fn forget_states(this: &SavedWork, ids: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = otherWorks)]
    async fn other_works(this: &SavedWork) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = forgetOtherWork)]
    async fn forget_other_work(this: &SavedWork, address: &str) -> Result<JsValue, JsValue>;
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use messages::typescript::Declarations;

    use super::*;

    #[test]
    fn the_typescript_types_are_current() {
        Declarations::default()
            .with::<WorkEvent>()
            .with::<Keep>()
            .with::<Reason>()
            .with::<EarlierState>()
            .with::<OtherWork>()
            .assert_current("ts/storage/values.generated.ts");
    }
}
