//! All that a module exports. JavaScript writes a request where `reserve` says, calls `ask`, and
//! reads the answer at `answer_address`. So no pointer is ever followed on this side.

#![expect(
    unsafe_code,
    reason = "the lint counts `no_mangle`, which an export needs"
)]

use std::cell::RefCell;

use super::request::Answer;

thread_local! {
    /// The request, and then its answer.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[cfg(web_module = "player")]
fn answer(request: &[u8]) -> Answer {
    thread_local! {
        static PLAYER: RefCell<Option<super::player::Player>> = RefCell::default();
    }
    PLAYER.with_borrow_mut(|player| super::player::answer(player, request))
}

#[cfg(web_module = "toolkit")]
fn answer(request: &[u8]) -> Answer {
    super::toolkit::answer(request)
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// If it returns false, the answer is a message.
#[unsafe(no_mangle)]
extern "C" fn ask() -> bool {
    let answer = answer(&BUFFER.take());
    let is_ok = answer.is_ok();
    BUFFER.set(answer.unwrap_or_else(String::into_bytes));
    is_ok
}

#[unsafe(no_mangle)]
extern "C" fn answer_address() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
