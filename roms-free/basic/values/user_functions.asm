; DEF FN and FN. A function's record holds the place of its definition. While it runs, its parameters
; are records on BASIC's stack, chained from parameter_chain. A string parameter is followed by a
; link of string_parameters, which the garbage collector follows.
; Sources: the user manuals; tests/conformance/variables.

do_def:
        call is_direct
        ld a,E_INVALID_DIRECT
        jp z,error
        ld a,T_FN
        call expect
        call read_name
        push hl
        call find_function
        ld hl,function_chain
        ld a,2
        call nc,make_record
        pop hl
        call put_hl
        jp skip_statement

; After read_name.
; Exit:     carry set and DE = the function's value, if it exists; wanted_type is set either way
; Corrupts: HL too
find_function:
        ld a,d
        or e
        jr z,_search
        ld hl,(variables_start)
        add hl,de
        dec hl
        ld d,h
        ld e,l
        dec hl
        ld a,(hl)
        ld (wanted_type),a
        scf
        ret
_search:
        call name_chain
        ld hl,wanted_type
        set 6,(hl)
        assert FUNCTION_FLAG = 1 << 6
        ld hl,function_chain
        jp find_record

; Call a function of DEF FN, whose name is at HL.
user_function:
        call read_name
        push hl
        call find_function
        pop hl
        ld a,E_UNKNOWN_FUNCTION
        jp nc,error
        call word_at_de
        ld bc,(stack_top)
        push bc
        ld bc,(string_parameters)
        push bc
        ld bc,(parameter_chain)
        push bc
        ld a,(wanted_type)
        sub FUNCTION_FLAG-1
        push af
        ld bc,0                         ; the new chain, which the arguments must not see
        ex de,hl                        ; HL reads the definition, DE the call
        ld a,"("
        call accept
        jr nz,_body
        ex de,hl
        call expect_open
_parameter:
        call expression
        ex de,hl
        push de
        call bind_parameter
        pop de
        call accept_comma
        ex de,hl
        jr nz,_last
        call expect_comma
        jr _parameter
_last:
        call expect_close
        ex de,hl
        call expect_close
_body:
        ld (parameter_chain),bc
        push de
        call expect_equals
        call evaluate_all
        call expect_end
        pop hl
        pop bc
        ld c,b
        ld a,b
        cp STRING
        ld de,acc
        push af
        call nz,store_number
        pop af
        call z,own_string               ; it may be a parameter's
        ld a,c
        ld (acc_type),a
        pop de
        ld (parameter_chain),de
        pop de
        ld (string_parameters),de
        pop de
        ld (stack_top),de
        ret

; Make a parameter of the name at HL, with the accumulator for its value.
; Entry:    BC = the head of the chain so far
; Exit:     BC = its new head
bind_parameter:
        call read_name
        push hl
        push bc
        call name_chain
        ld a,(wanted_type)
        add a,1+2
        call record_size
        ld a,c
        call reserve
        ld hl,0
        add hl,sp                       ; the head, where it was pushed
        call link_record
        call write_name
        call found_type
        push de
        push bc
        call assign
        pop bc
        pop hl
        ld a,c
        cp STRING
        jr nz,_done
        push hl
        ld hl,(string_parameters)
        call put_hl
        pop hl
        ld (string_parameters),hl
_done:
        pop bc
        pop hl
        ret
