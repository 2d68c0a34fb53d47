; The keywords' tokens, and the routine of each statement and function. A token's value follows from
; its place in a table.
; Sources: the user manuals; tests/conformance/tokens.tsv.

; Give the next token a NAME and a ROUTINE.
keyword macro name,routine
name                    equ first_token+($-first_row)/2
        dw routine
    endm

; The next row has this TOKEN.
tokens_from macro token
first_token             defl token
first_row               defl $
    endm

FIRST_STATEMENT         equ &80
FIRST_BARE_FUNCTION     equ &40
FIRST_LIST_FUNCTION     equ &71

statement_routines:
        tokens_from FIRST_STATEMENT
        keyword T_AFTER,do_after
        keyword T_AUTO,do_auto
        keyword T_BORDER,do_border
        keyword T_CALL,do_call
        keyword T_CAT,do_cat
        keyword T_CHAIN,do_chain
        keyword T_CLEAR,do_clear
        keyword T_CLG,do_clg
        keyword T_CLOSEIN,do_closein
        keyword T_CLOSEOUT,do_closeout
        keyword T_CLS,do_cls
        keyword T_CONT,do_cont
        keyword T_DATA,skip_data
        keyword T_DEF,do_def
        keyword T_DEFINT,do_defint
        keyword T_DEFREAL,do_defreal
        keyword T_DEFSTR,do_defstr
        keyword T_DEG,do_deg
        keyword T_DELETE,do_delete
        keyword T_DIM,do_dim
        keyword T_DRAW,do_draw
        keyword T_DRAWR,do_drawr
        keyword T_EDIT,do_edit
        keyword T_ELSE,skip_line
        keyword T_END,do_end
        keyword T_ENT,do_ent
        keyword T_ENV,do_env
        keyword T_ERASE,do_erase
        keyword T_ERROR,do_error
        keyword T_EVERY,do_every
        keyword T_FOR,do_for
        keyword T_GOSUB,do_gosub
        keyword T_GOTO,do_goto
        keyword T_IF,do_if
        keyword T_INK,do_ink
        keyword T_INPUT,do_input
        keyword T_KEY,do_key
        keyword T_LET,do_let
        keyword T_LINE,do_line
        keyword T_LIST,do_list
        keyword T_LOAD,do_load
        keyword T_LOCATE,do_locate
        keyword T_MEMORY,do_memory
        keyword T_MERGE,do_merge
        keyword T_MID,do_mid
        keyword T_MODE,do_mode
        keyword T_MOVE,do_move
        keyword T_MOVER,do_mover
        keyword T_NEXT,do_next
        keyword T_NEW,do_new
        keyword T_ON,do_on
        keyword T_ON_BREAK,do_on_break
        keyword T_ON_ERROR_GOTO_0,do_on_error_goto_0
        keyword T_ON_SQ,do_on_sq
        keyword T_OPENIN,do_openin
        keyword T_OPENOUT,do_openout
        keyword T_ORIGIN,do_origin
        keyword T_OUT,do_out
        keyword T_PAPER,do_paper
        keyword T_PEN,do_pen
        keyword T_PLOT,do_plot
        keyword T_PLOTR,do_plotr
        keyword T_POKE,do_poke
        keyword T_PRINT,do_print
        keyword T_APOSTROPHE,skip_remark
        keyword T_RAD,do_rad
        keyword T_RANDOMIZE,do_randomize
        keyword T_READ,do_read
        keyword T_RELEASE,do_release
        keyword T_REM,skip_remark
        keyword T_RENUM,do_renum
        keyword T_RESTORE,do_restore
        keyword T_RESUME,do_resume
        keyword T_RETURN,do_return
        keyword T_RUN,do_run
        keyword T_SAVE,do_save
        keyword T_SOUND,do_sound
        keyword T_SPEED,do_speed
        keyword T_STOP,do_stop
        keyword T_SYMBOL,do_symbol
        keyword T_TAG,do_tag
        keyword T_TAGOFF,do_tagoff
        keyword T_TROFF,do_troff
        keyword T_TRON,do_tron
        keyword T_WAIT,do_wait
        keyword T_WEND,do_wend
        keyword T_WHILE,do_while
        keyword T_WIDTH,do_width
        keyword T_WINDOW,do_window
        keyword T_WRITE,do_write
        keyword T_ZONE,do_zone
        keyword T_DI,do_di
        keyword T_EI,do_ei
    if BASIC_1_1
        keyword T_FILL,do_fill
        keyword T_GRAPHICS,do_graphics
        keyword T_MASK,do_mask
        keyword T_FRAME,MC_WAIT_FLYBACK
        keyword T_CURSOR,do_cursor
    endif
STATEMENTS              equ ($-statement_routines)/2

; Functions of one argument, which they find in the accumulator. They may corrupt HL.
simple_functions:
        tokens_from 0
        keyword F_ABS,fn_abs
        keyword F_ASC,fn_asc
        keyword F_ATN,fn_atn
        keyword F_CHR,fn_chr
        keyword F_CINT,acc_to_integer
        keyword F_COS,fn_cos
        keyword F_CREAL,acc_to_real
        keyword F_EXP,fn_exp
        keyword F_FIX,fn_fix
        keyword F_FRE,fn_fre
        keyword F_INKEY,fn_inkey
        keyword F_INP,fn_inp
        keyword F_INT,fn_int
        keyword F_JOY,fn_joy
        keyword F_LEN,fn_len
        keyword F_LOG,fn_log
        keyword F_LOG10,fn_log10
        keyword F_LOWER,fn_lower
        keyword F_PEEK,fn_peek
        keyword F_REMAIN,fn_remain
        keyword F_SGN,fn_sgn
        keyword F_SIN,fn_sin
        keyword F_SPACE,fn_space
        keyword F_SQ,fn_sq
        keyword F_SQR,fn_sqr
        keyword F_STR,fn_str
        keyword F_TAN,fn_tan
        keyword F_UNT,fn_unt
        keyword F_UPPER,fn_upper
        keyword F_VAL,fn_val
SIMPLE_FUNCTIONS        equ ($-simple_functions)/2

; Functions that need no argument. They may corrupt HL.
        tokens_from FIRST_BARE_FUNCTION
        keyword F_EOF,fn_eof
        keyword F_ERR,fn_err
        keyword F_HIMEM,fn_himem
        keyword F_INKEY_STRING,fn_inkey_string
        keyword F_PI,fn_pi
        keyword F_RND,fn_rnd
        keyword F_TIME,fn_time
        keyword F_XPOS,fn_xpos
        keyword F_YPOS,fn_ypos
    if BASIC_1_1
        keyword F_DERR,fn_derr
    else
        dw syntax_error
    endif
BARE_FUNCTIONS          equ ($-first_row)/2

; Functions that read their own arguments, between the brackets.
list_functions:
        tokens_from FIRST_LIST_FUNCTION
        keyword F_BIN,fn_bin
        keyword F_DEC,fn_dec
        keyword F_HEX,fn_hex
        keyword F_INSTR,fn_instr
        keyword F_LEFT,fn_left
        keyword F_MAX,fn_max
        keyword F_MIN,fn_min
        keyword F_POS,fn_pos
        keyword F_RIGHT,fn_right
        keyword F_ROUND,fn_round
        keyword F_STRING,fn_string
        keyword F_TEST,fn_test
        keyword F_TESTR,fn_testr
    if BASIC_1_1
        keyword F_COPYCHR,fn_copychr
    else
        dw syntax_error
    endif
        keyword F_VPOS,fn_vpos
LIST_FUNCTIONS          equ ($-list_functions)/2

T_ERL                   equ &E3
T_FN                    equ &E4
T_SPC                   equ &E5
T_STEP                  equ &E6
T_SWAP                  equ &E7
T_TAB                   equ &EA
T_THEN                  equ &EB
T_TO                    equ &EC
T_USING                 equ &ED
T_GREATER               equ &EE
T_EQUAL                 equ &EF
T_GREATER_EQUAL         equ &F0
T_LESS                  equ &F1
T_UNEQUAL               equ &F2
T_LESS_EQUAL            equ &F3
T_PLUS                  equ &F4
T_MINUS                 equ &F5
T_TIMES                 equ &F6
T_DIVIDE                equ &F7
T_POWER                 equ &F8
T_QUOTIENT              equ &F9
T_AND                   equ &FA
T_MOD                   equ &FB
T_OR                    equ &FC
T_XOR                   equ &FD
T_NOT                   equ &FE
