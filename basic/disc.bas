10 REM ======== The menu ========
20 REM 1 or E: Eleusis. 2 or C: Casse-code.
30 REM Or up and down, then SPACE, COPY, RETURN or the joystick's button.
40 REM choice: the game that is lit
50 REM
100 REM ---- Set-up
110 DEFINT a-z:MODE 1:BORDER 1:INK 0,1:INK 1,26:INK 2,6:INK 3,24
120 REM @accents
200 ORIGIN 0,0,0,639,374,312:CLG 2:MOVE 0,374:DRAW 639,374,3:MOVE 0,312:DRAW 639,312
210 PAPER 2:PEN 1:LOCATE 6,4:PRINT"♣ ♦  DEUX JEUX DE LOGIQUE  ♥ ♠"
220 PAPER 0:LOCATE 7,24:PRINT"Tape 1 ou 2 pour commencer."
230 choice=1:GOSUB 1000
300 REM ---- Main loop. RND runs on, so that no two games are alike.
310 k$=UPPER$(INKEY$):IF k$="" THEN luck!=RND:GOTO 310
320 IF INSTR("1E&",k$) THEN choice=1:GOTO 400
330 IF INSTR("2C"+CHR$(123),k$) THEN choice=2:GOTO 400
340 IF INSTR(CHR$(240)+CHR$(241)+CHR$(10)+CHR$(11),k$) THEN choice=3-choice:GOSUB 1000
350 IF INSTR(" XZ"+CHR$(13)+CHR$(224),k$)=0 THEN 310
400 REM ---- Start the game. The ! keeps a tape from asking for a key.
410 MODE 1:PAPER 0:PEN 1:PRINT"Chargement..."
420 IF choice=1 THEN RUN"!ELEUSIS"
430 RUN"!CASSE"
1000 REM ---- Draw both entries. In: choice
1010 RESTORE:FOR game=1 TO 2:READ title$,a$,b$:y=2+7*game
1020 ORIGIN 48,430-16*y,0,639,399,0:MOVE 0,0
1030 DRAW 542,0,1-2*(game=choice):DRAW 542,-94:DRAW 0,-94:DRAW 0,0
1040 PAPER -3*(game=choice):PEN 3+3*(game=choice):LOCATE 6,y:PRINT" ";title$;" "
1050 PAPER 0:PEN 1:LOCATE 7,y+2:PRINT a$:LOCATE 7,y+3:PRINT b$
1060 NEXT:RETURN
2000 DATA "1  Eleusis","Devine la règle secrète","qui gouverne les cartes."
2010 DATA "2  Casse-code","Perce le secret des pions,","ou défie l'ordinateur."
