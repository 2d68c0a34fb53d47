//! Taking the processor out of Amstrad's ROMs, and their return addresses off its stack.
//!
//! An interrupt is dropped, a wait in the firmware is begun again, and so is a statement of BASIC.
//! Where each leaves a program's registers was learnt from snapshots of programs that had put known
//! values in them. The tests hold those programs.

use std::ops::Range;

use super::adapt::Obstacle;
use super::memory::Memory;
use super::processor::{LOWER_ROM_OFF, Processor, UPPER_ROM_OFF, is_configuration, is_in_rom};
use super::symbols::{basic as basic_names, firmware as names};
use super::{basic, firmware};
use crate::drive::addresses::{
    ENTRY_BYTES, JUMPBLOCK, KM_READ_KEY, KM_WAIT_KEY, LOWER_ROM_END, STACK_TOP, UPPER_ROM,
};
use crate::drive::opcodes::{JP, is_call};

const SYSTEM_STACK: Range<u16> = 0xBE80..STACK_TOP;
/// How far up a program's own stack a call is looked for.
const OWN_STACK_BYTES: u16 = 64;
/// `CALL` takes up to 32 parameters.
const PARAMETER_BYTES: u16 = 64;
const FRAME_BYTES: u16 = 6;
/// In `kl_activity`.
const IN_EVENTS: u8 = 0x02;

/// A call that went through the kernel to change the ROM state. On both ROM sets it takes three
/// words: a return address in the kernel, the configuration to go back to, and the caller.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Frame {
    at: u16,
    configuration: u8,
    caller: u16,
}

impl Frame {
    fn at(memory: &Memory, at: u16) -> Option<Self> {
        let [kernel, saved, caller] = [0, 2, 4].map(|n| memory.word(at.wrapping_add(n)));
        (memory.resident_code().contains(&kernel) && is_configuration(saved)).then_some(Self {
            at,
            configuration: saved as u8,
            caller,
        })
    }

    /// Those on the stack, innermost first.
    fn all(memory: &Memory, sp: u16) -> Vec<Self> {
        let top = if SYSTEM_STACK.contains(&sp) {
            SYSTEM_STACK.end - FRAME_BYTES + 1
        } else {
            sp.saturating_add(OWN_STACK_BYTES)
        };
        let places = (sp..top).step_by(2);
        places.filter_map(|at| Self::at(memory, at)).collect()
    }

    fn is_from_rom(self) -> bool {
        is_in_rom(self.caller, self.configuration)
    }

    /// The one that started a program in RAM, at the top of the stack.
    fn of_start(memory: &Memory) -> Option<Self> {
        Self::at(memory, SYSTEM_STACK.end - FRAME_BYTES)
            .filter(|frame| frame.is_from_rom() && frame.caller < LOWER_ROM_END)
    }

    /// The one of a `CALL` or a bar command that has yet to return.
    fn of_basic_call(memory: &Memory, sp: u16) -> Option<Self> {
        let stack = memory.word_of(basic_names::call_stack);
        if !SYSTEM_STACK.contains(&stack) || !basic::statement_has_called(memory) {
            return None;
        }
        let places = (0..=PARAMETER_BYTES).step_by(2);
        places
            .filter_map(|parameters| Self::at(memory, stack - parameters - FRAME_BYTES))
            .find(|frame| frame.is_from_rom() && frame.caller >= UPPER_ROM)
            .filter(|frame| frame.at >= sp || !SYSTEM_STACK.contains(&sp))
    }

    fn return_through_free_kernel(self, memory: &mut Memory, caller: u16) {
        memory.set_word(self.at, memory.resident(names::kl_low_return));
        memory.set_word(self.at.wrapping_add(4), caller);
    }
}

/// The processor as it is to go on, and the block of the program's event that it is serving.
pub(super) fn carry_over(
    memory: &mut Memory,
    mut processor: Processor,
    has_basic: bool,
) -> Result<(Processor, Option<u16>), Obstacle> {
    if processor.is_in_rom() && processor.pc < LOWER_ROM_END && !processor.interrupts_on {
        leave_interrupt_path(memory, &mut processor);
    }
    let top = memory.at(names::kl_event_stack_top);
    if !(memory.at(names::kl_event_stack)..=top).contains(&processor.sp) {
        return Ok((carry_over_foreground(memory, processor, has_basic)?, None));
    }
    let foreground = interrupted_by_events(memory, processor)?;
    let mut foreground = carry_over_foreground(memory, foreground, has_basic)?;
    // Under the registers are a return address, the place of the event's count and another.
    let block = memory.word(top - 10).wrapping_sub(firmware::EVENT_COUNT);
    let routine_stack = top - 12;
    if processor.sp > routine_stack || firmware::is_own_event(memory, block) {
        return Ok((foreground, None));
    }
    if processor.is_in_rom() {
        return Err(Obstacle::InInterrupt);
    }
    memory.set_word(top - 8, memory.at(names::kl_after_pending));
    memory.set_word(top - 10, block);
    memory.set_word(routine_stack, memory.at(names::kl_after_event));
    if let Some(frame) = Frame::at(memory, routine_stack - 4).filter(|it| it.at >= processor.sp) {
        frame.return_through_free_kernel(memory, frame.caller);
    }
    let Processor {
        af, bc, de, hl, pc, ..
    } = foreground;
    let leave = memory.resident(names::kl_leave_interrupt);
    for word in [pc, af, bc, de, hl, foreground.firmware_bc(), leave] {
        foreground.push(memory, word);
    }
    memory.set_word_of(names::kl_saved_stack, foreground.sp);
    memory.set_byte_of(names::kl_activity, IN_EVENTS);
    Ok((processor, Some(block)))
}

/// In the interrupt path the program's registers are in the second set, with its ROM state in A'.
/// Its AF and PC are on the stack, under a return address in the kernel.
fn leave_interrupt_path(memory: &Memory, processor: &mut Processor) {
    let [state, bc, de, hl] = processor.second_set;
    let mut places = (processor.sp..processor.sp.saturating_add(OWN_STACK_BYTES)).step_by(2);
    let frame = places.find(|&at| memory.resident_code().contains(&memory.word(at)));
    if let Some(frame) = frame.filter(|_| !is_configuration(bc)) {
        processor.sp = frame.wrapping_add(2);
        processor.af = processor.pop(memory);
        let pc = processor.pop(memory);
        (processor.bc, processor.de, processor.hl) = (bc, de, hl);
        processor.go_to(pc, state.to_be_bytes()[0]);
    }
}

/// Events run on a stack of their own, which starts with the program's HL, DE and BC. The program's
/// stack has a return address in the kernel, its ROM state, its AF and its PC.
fn interrupted_by_events(memory: &Memory, mut processor: Processor) -> Result<Processor, Obstacle> {
    let top = memory.at(names::kl_event_stack_top);
    if processor.sp > top - 6 {
        return Err(Obstacle::InInterrupt);
    }
    [processor.hl, processor.de, processor.bc] = [2, 4, 6].map(|depth| memory.word(top - depth));
    processor.sp = memory.word_of(names::kl_saved_stack);
    let [kernel, state, af, pc] = [(); 4].map(|()| processor.pop(memory));
    if !memory.resident_code().contains(&kernel) {
        return Err(Obstacle::InInterrupt);
    }
    processor.af = af;
    processor.go_to(pc, state.to_be_bytes()[0]);
    Ok(processor)
}

fn carry_over_foreground(
    memory: &mut Memory,
    mut processor: Processor,
    has_basic: bool,
) -> Result<Processor, Obstacle> {
    memory.set_byte_of(names::kl_activity, 0);
    let start = Frame::of_start(memory).filter(|_| !has_basic);
    let call = Frame::of_basic_call(memory, processor.sp).filter(|_| has_basic);
    let mut frames = Frame::all(memory, processor.sp);
    frames.retain(|&frame| Some(frame) != start && Some(frame) != call);
    let is_in_kernel = memory.resident_code().contains(&processor.pc);
    let is_in_system = processor.is_in_rom() || is_in_kernel;
    if is_in_system && processor.upper_rom != 0 {
        return Err(Obstacle::InOtherRom);
    }
    if is_in_system && processor.tape_motor_on {
        return Err(Obstacle::FileOpen);
    }
    // Outside a CALL, BASIC reaches a program's code only through patches and events.
    let is_under_basic = is_in_system
        || processor.configuration & UPPER_ROM_OFF == 0
        || frames.iter().any(|frame| frame.is_from_rom());
    let has_called_firmware = JUMPBLOCK.contains(&memory.word_of(basic_names::call_address));
    if has_basic && is_under_basic && (call.is_none() || has_called_firmware) {
        return basic::restart(memory, processor);
    }
    let is_in_lower_rom_call = processor.configuration & LOWER_ROM_OFF == 0 && !frames.is_empty();
    if is_in_system || is_in_lower_rom_call {
        let frame = frames.first().ok_or(Obstacle::InFirmware)?;
        call_again(memory, &mut processor, *frame)?;
        frames.remove(0);
    }
    // The sound manager points IX at its channels.
    if firmware::sound_variables(memory).contains(&processor.ix) {
        return Err(Obstacle::InInterrupt);
    }
    for frame in frames {
        if frame.is_from_rom() || memory.resident_code().contains(&frame.caller) {
            return Err(Obstacle::InFirmware);
        }
        frame.return_through_free_kernel(memory, frame.caller);
    }
    if let Some(frame) = start {
        frame.return_through_free_kernel(memory, 0);
    }
    if let Some(frame) = call {
        frame.return_through_free_kernel(memory, memory.at(basic_names::after_call));
        let next = memory.at(basic_names::next_statement);
        memory.set_word(memory.word_of(basic_names::call_stack), next);
    }
    Ok(processor)
}

/// Begins a program's call of the firmware again, if it has only just begun or it only waits.
fn call_again(memory: &Memory, processor: &mut Processor, frame: Frame) -> Result<(), Obstacle> {
    let depth = frame.at.wrapping_sub(processor.sp) / 2;
    let is_starting = |&entry: &u16| depth == 0 && firmware::routine(memory, entry) == processor.pc;
    let entry = match JUMPBLOCK.step_by(ENTRY_BYTES.into()).find(is_starting) {
        Some(entry) => entry,
        None => {
            let entry = entry_called(memory, frame.caller).ok_or(Obstacle::InFirmware)?;
            take_back_registers(memory, processor, entry, frame, depth)?;
            entry
        }
    };
    processor.sp = frame.at.wrapping_add(4);
    processor.go_to(entry, frame.configuration);
    Ok(())
}

/// Where the instruction before a return address called, by way of one jump if need be.
fn entry_called(memory: &Memory, caller: u16) -> Option<u16> {
    let opcode = memory.byte(caller.wrapping_sub(3));
    let target = memory.word(caller.wrapping_sub(2));
    let is_stub = memory.byte(target) == JP && !JUMPBLOCK.contains(&target);
    let entry = if is_stub {
        memory.word(target.wrapping_add(1))
    } else {
        target
    };
    is_call(opcode).then_some(entry)
}

/// Gives the registers the values that they had when a routine that waits was called.
fn take_back_registers(
    memory: &Memory,
    processor: &mut Processor,
    entry: u16,
    frame: Frame,
    depth: u16,
) -> Result<(), Obstacle> {
    let saved = |place: u16, live: u16| {
        if depth >= place {
            memory.word(frame.at.wrapping_sub(2 * place))
        } else {
            live
        }
    };
    let is = |name| entry == memory.at(name);
    // With a key to take, the key manager uses more registers.
    let has_no_key = memory.byte_of(names::km_buffer_count) == 0;
    if is(basic_names::MC_WAIT_FLYBACK) {
        (processor.af, processor.bc) = (saved(1, processor.af), saved(2, processor.bc));
    } else if has_no_key && (is(basic_names::KM_WAIT_CHAR) || entry == KM_WAIT_KEY) {
        processor.hl = saved(2, processor.hl);
    } else if has_no_key && (is(basic_names::KM_READ_CHAR) || entry == KM_READ_KEY) {
        processor.hl = saved(1, processor.hl);
    } else {
        return Err(Obstacle::InFirmware);
    }
    Ok(())
}
