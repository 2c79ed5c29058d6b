//! Reads instructions aloud. It asks for a voice of the device's own, since a remote one would send the words away.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{SpeechSynthesis, SpeechSynthesisUtterance, SpeechSynthesisVoice};

use crate::state::Command;
use crate::{dom, store};

thread_local! {
    /// What is being said. Some browsers never report the end of an utterance that nothing refers to.
    static SPEAKING: RefCell<Option<SpeechSynthesisUtterance>> = const { RefCell::new(None) };
    static ON_END: Closure<dyn Fn()> = Closure::new(|| store::send(Command::Spoken));
}

/// Whether this browser can speak. Asking also has it load its voices, so that they are there when they are needed.
pub fn is_available() -> bool {
    synthesis().map(|synthesis| synthesis.get_voices()).is_some()
}

/// Stops speaking, and then says the words if there are any.
pub fn say(words: Option<&str>) {
    let Some(synthesis) = synthesis() else { return store::send(Command::Spoken) };
    if let Some(earlier) = SPEAKING.take() {
        on_end(&earlier, None);
        synthesis.cancel();
    }
    let Some(utterance) = words.and_then(|words| SpeechSynthesisUtterance::new_with_text(words).ok()) else { return };
    let voices: Vec<SpeechSynthesisVoice> = synthesis.get_voices().iter().map(JsCast::unchecked_into).collect();
    let own = voices.iter().filter(|voice| voice.local_service() && voice.lang().starts_with("en"));
    let voice = own.min_by_key(|voice| (!voice.default(), voice.lang() != "en-GB"));
    if voice.is_none() && !voices.is_empty() {
        store::send(Command::Spoken);
        return store::send(Command::Trouble("This device has no English voice of its own to speak with.".to_owned()));
    }
    utterance.set_lang(&voice.map_or("en-GB".to_owned(), SpeechSynthesisVoice::lang));
    utterance.set_voice(voice);
    ON_END.with(|listener| on_end(&utterance, Some(listener.as_ref().unchecked_ref())));
    synthesis.speak(&utterance);
    SPEAKING.set(Some(utterance));
}

fn on_end(utterance: &SpeechSynthesisUtterance, listener: Option<&js_sys::Function>) {
    utterance.set_onend(listener);
    utterance.set_onerror(listener);
}

fn synthesis() -> Option<SpeechSynthesis> {
    dom::window().speech_synthesis().ok().filter(|synthesis| !synthesis.is_undefined())
}
