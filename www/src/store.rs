//! Holds the state, and applies commands to it one at a time.

use std::cell::RefCell;
use std::collections::VecDeque;

use web_sys::Event;

use crate::dom;
use crate::state::{Command, Effect, State};

/// Is given the state after each change, with the effects of that change.
type Subscriber = Box<dyn FnMut(&State, Vec<Effect>)>;

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
    static SUBSCRIBER: RefCell<Option<Subscriber>> = const { RefCell::new(None) };
    /// Commands that were sent during another, as when moving the focus fires an event at once.
    static WAITING: RefCell<VecDeque<Command>> = RefCell::default();
}

/// Sets what shows the state and carries out its effects.
pub fn subscribe(subscriber: impl FnMut(&State, Vec<Effect>) + 'static) {
    SUBSCRIBER.set(Some(Box::new(subscriber)));
}

/// Applies a command, and shows the result before it returns. A call from inside another waits for that to finish.
pub fn send(command: Command) {
    WAITING.with_borrow_mut(|waiting| waiting.push_back(command));
    SUBSCRIBER.with(|subscriber| {
        let Ok(mut subscriber) = subscriber.try_borrow_mut() else { return };
        let Some(subscriber) = subscriber.as_mut() else { return };
        while let Some(command) = WAITING.with_borrow_mut(VecDeque::pop_front) {
            let is_tick = matches!(command, Command::Tick(_));
            let effects = STATE.with_borrow_mut(|state| state.apply(command));
            if !is_tick || !effects.is_empty() {
                read(|state| subscriber(state, effects));
            }
        }
    });
}

/// Looks at the state. No command may be sent from inside `look`.
pub fn read<T>(look: impl FnOnce(&State) -> T) -> T {
    STATE.with_borrow(look)
}

/// Makes a button send a command.
pub fn on_click(id: &str, command: Command) {
    dom::on_click(id, move || send(command.clone()));
}

/// Makes an event inside an element send a command, which is chosen by the number in an attribute of the child that
/// it happened on.
pub fn on_numbered(id: &str, kind: &str, attribute: &'static str, command: impl Fn(usize) -> Command + 'static) {
    dom::on(id, kind, move |event: Event| dom::number_at(&event, attribute).map(&command).into_iter().for_each(send));
}
