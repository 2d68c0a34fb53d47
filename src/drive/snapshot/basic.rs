//! Carrying BASIC's state over. Its program, variables, stack and timers are laid out alike.

use super::adapt::Obstacle;
use super::firmware::EVENT_ROUTINE;
use super::memory::Memory;
use super::processor::{LOWER_ROM_OFF, Processor};
use super::symbols::{basic as names, firmware};
use crate::basic::types::Type;
use crate::drive::Model;
use crate::drive::addresses::UPPER_ROM;
use crate::drive::variables::FUNCTION_FLAG;

/// `break_allowed`, which BASIC 1.0 lacks. Amstrad's sets it after the prompt, and ours before.
const BREAK_ALLOWED_1_1: u16 = 0xAC0B;
/// Amstrad's sets this in `open_files` while it holds the buffers.
const HAS_BUFFERS: u8 = 0x04;
/// The token that separates statements.
const COLON: u8 = 1;
/// CTRL and the down arrow.
const KEY_END_OF_LINE: u8 = 0xF9;
const QUOTE: u8 = b'"';

/// Whether BASIC is the foreground program, and its pointers have not been overwritten.
pub(super) fn is_present(memory: &Memory) -> bool {
    let pointers = [
        names::token_area,
        names::program_base,
        names::program_end,
        names::variables_start,
        names::arrays_start,
        names::arrays_end,
        names::strings_top,
    ]
    .map(|pointer| memory.word_of(pointer));
    let stack = memory.at(names::stack)..=memory.at(names::stack_end);
    memory.byte_of(firmware::kl_foreground_rom) == 0
        && pointers.is_sorted()
        && memory.word_of(names::strings_top) < memory.at(names::BASIC_RAM)
        && stack.contains(&memory.word_of(names::control_top))
}

pub(super) fn convert(memory: &mut Memory) {
    let note_break = memory.at(firmware::km_break_block) + EVENT_ROUTINE;
    if memory.word(note_break) >= UPPER_ROM {
        memory.set_word(note_break, memory.at(names::note_break));
    }
    memory.set_word_of(names::break_event, memory.at(firmware::km_break_block));
    let sounds = (0..memory.at(names::CHANNELS))
        .map(|n| memory.at(names::sound_events) + n * memory.at(names::SOUND_EVENT_SIZE));
    let timers = (0..memory.at(names::TIMERS)).map(|n| {
        memory.at(names::timers) + n * memory.at(names::TIMER_SIZE) + memory.at(names::TICKER_SIZE)
    });
    for event in sounds.chain(timers).collect::<Vec<_>>() {
        memory.set_word(event + EVENT_ROUTINE, memory.at(names::no_routine));
    }
    convert_file_buffers(memory);
    memory.set_byte_of(names::stream, memory.byte_of(firmware::txt_stream));
    memory.set_byte_of(names::number_text_end, 0);
    memory.set_word_of(names::parameter_chain, 0);
    memory.set_word_of(names::string_parameters, 0);
}

fn convert_file_buffers(memory: &mut Memory) {
    let flags = memory.byte_of(names::open_files);
    let mut buffer = memory.word_of(names::file_buffer);
    if memory.model == Model::Cpc464 {
        buffer = buffer.wrapping_add(1);
    }
    if flags & HAS_BUFFERS == 0 {
        buffer = 0;
    }
    memory.set_word_of(names::file_buffer, buffer);
    memory.set_byte_of(names::open_files, flags & !HAS_BUFFERS);
}

/// The text of the running line, or of the direct command, from the byte before its first token.
fn running_text(memory: &Memory) -> std::ops::Range<u16> {
    match memory.word_of(names::current_line) {
        0 => {
            memory.word_of(names::token_area).saturating_sub(1)..memory.word_of(names::program_base)
        }
        number => {
            let line = number.wrapping_sub(2);
            number.wrapping_add(1)..line.wrapping_add(memory.word(line))
        }
    }
}

/// Whether the last `CALL` or bar command can have been made by the running statement.
pub(super) fn statement_has_called(memory: &Memory) -> bool {
    let end = memory.word_of(names::call_text);
    memory.word_of(names::statement) < end && running_text(memory).contains(&end)
}

/// Goes back to the prompt if BASIC was waiting there, and otherwise to the running statement's start.
pub(super) fn restart(
    memory: &mut Memory,
    mut processor: Processor,
) -> Result<Processor, Obstacle> {
    let (buffer, top) = (memory.at(names::line_buffer), memory.at(names::STACK_TOP));
    let shows_cursor =
        u16::from(memory.byte_of(firmware::txt_flags)) & memory.at(firmware::CURSOR_OFF) == 0;
    let is_editing = shows_cursor
        && (processor.sp..top)
            .step_by(2)
            .any(|at| memory.word(at) == buffer);
    let is_at_prompt =
        is_editing && memory.word_of(names::current_line) == 0 && prompt_width(memory).is_none();
    if !is_at_prompt {
        check_statement(memory)?;
    }
    if !has_whole_variables(memory) {
        return Err(Obstacle::InBasic);
    }
    memory.set_byte_of(firmware::txt_control_length, 0);
    let mut next = memory.at(if is_at_prompt {
        names::edit_command
    } else {
        names::restart_statement
    });
    if is_at_prompt && memory.model != Model::Cpc464 {
        memory.set_byte(BREAK_ALLOWED_1_1, 0xFF);
    }
    processor.sp = top;
    if is_editing {
        // What is on the screen of the prompt and the reply is about to be written again.
        let typed = (buffer..)
            .take(255)
            .take_while(|&at| memory.byte(at) != 0)
            .count() as u16;
        let prompt = prompt_width(memory).filter(|_| !is_at_prompt).unwrap_or(0);
        processor.hl = cursor_moved_back(memory, prompt + typed);
        if is_at_prompt && typed > 0 {
            memory.set_byte_of(firmware::km_returned, KEY_END_OF_LINE);
        }
        processor.push(memory, next);
        processor.push(memory, memory.at(names::TXT_SET_CURSOR));
        next = memory.at(names::TXT_CUR_OFF);
    }
    processor.go_to(next, LOWER_ROM_OFF);
    Ok(processor)
}

/// In a jump, and between two lines, `current_line` moves before `statement` does.
fn check_statement(memory: &mut Memory) -> Result<(), Obstacle> {
    let (text, statement) = (running_text(memory), memory.word_of(names::statement));
    let is_between_statements =
        memory.word_of(names::stack_top) >= memory.word_of(names::control_top);
    if text.contains(&statement) && is_between_statements {
        Ok(())
    } else {
        Err(Obstacle::InBasic)
    }
}

/// How many characters the running statement prints before the reply, if it is an `INPUT` with no
/// stream.
fn prompt_width(memory: &Memory) -> Option<u16> {
    let start = memory.word_of(names::statement).wrapping_add(1);
    let text = (0..=255).map(|n| memory.byte(start.wrapping_add(n)));
    let is_token = |byte: u8, token| u16::from(byte) == memory.at(token);
    let mut text = text.take_while(|&byte| byte > COLON);
    let mut words = text
        .by_ref()
        .filter(|&byte| byte != b' ' && byte != b';' && !is_token(byte, names::T_LINE));
    if !is_token(words.next()?, names::T_INPUT) {
        return None;
    }
    let question_mark = "? ".len() as u16;
    if words.next() != Some(QUOTE) {
        return Some(question_mark);
    }
    let prompt = text.by_ref().take_while(|&byte| byte != QUOTE).count() as u16;
    let asks = text.find(|&byte| byte != b' ') == Some(b';');
    Some(prompt + if asks { question_mark } else { 0 })
}

/// The place so many characters before the cursor, as TXT SET CURSOR takes it.
fn cursor_moved_back(memory: &Memory, characters: u16) -> u16 {
    let from = |variable, origin| {
        u16::from(
            memory
                .byte_of(variable)
                .saturating_sub(memory.byte_of(origin)),
        )
    };
    let width = from(firmware::txt_right, firmware::txt_left) + 1;
    let cell = from(firmware::txt_row, firmware::txt_top) * width
        + from(firmware::txt_column, firmware::txt_left);
    let cell = cell.saturating_sub(characters);
    u16::from_be_bytes([(cell % width + 1) as u8, (cell / width + 1) as u8])
}

/// Whether the variables and the arrays fill their areas exactly, and every string is in place.
fn has_whole_variables(memory: &Memory) -> bool {
    let [mut at, arrays, end] = [
        names::variables_start,
        names::arrays_start,
        names::arrays_end,
    ]
    .map(|pointer| usize::from(memory.word_of(pointer)));
    let byte = |at: usize| usize::from(memory.byte(at as u16));
    while at < end {
        let area_end = if at < arrays { arrays } else { end };
        let Some(name_end) = (at + 2..area_end).find(|&at| byte(at) >= 0x80) else {
            return false;
        };
        let (kind, after_type) = (memory.byte(name_end as u16 + 1), name_end + 2);
        let values = if at >= arrays {
            let size = usize::from(memory.word(after_type as u16));
            after_type + 3 + 2 * byte(after_type + 2)..after_type + 2 + size
        } else if kind & FUNCTION_FLAG != 0 {
            after_type..after_type + 2
        } else {
            after_type..after_type + usize::from(kind) + 1
        };
        at = values.end;
        if at > area_end
            || kind == Type::String.type_byte()
                && !values
                    .step_by(3)
                    .all(|it| is_string_in_place(memory, it as u16))
        {
            return false;
        }
    }
    true
}

/// A text is in the program or in the heap. BASIC 1.1 keeps its length before it there, but for the
/// time of a garbage collection.
fn is_string_in_place(memory: &Memory, descriptor: u16) -> bool {
    let (length, text) = (memory.byte(descriptor), memory.word(descriptor + 1));
    let is_outside_heap =
        text < memory.word_of(names::program_end) || text > memory.word_of(names::strings_top);
    length == 0
        || is_outside_heap
        || text > memory.word_of(names::strings_bottom)
            && (memory.model == Model::Cpc464
                || memory.word(text.wrapping_sub(2)) == u16::from(length))
}
