10 REM ======== The menu ========
20 REM 1 or E: Eleusis. 2 or C: Casse-code. 3 or J: the magazine's Eleusis. Q or ESC: BASIC.
30 REM Or up and down, then SPACE, COPY, RETURN or the joystick's button.
40 REM choice: the game that is lit. tape: whether the files come from a tape
50 REM file$(), title$(), seconds(): each game's, the last from the menu's end on the tape
60 REM
100 REM ---- Set-up. The disc system puts a far call, &DF, in the place of CAS IN OPEN.
110 WHILE INKEY$<>"":WEND:DEFINT a-z:tape=(PEEK(&BC77)<>&DF)
120 MODE 1:BORDER 1:INK 0,1:INK 1,26:INK 2,6:INK 3,24
130 REM @accents
200 CALL &BB48:KEY DEF 66,0,81:REM KM DISARM BREAK; ESC now types Q
210 ORIGIN 0,0,0,639,390,362:CLG 2:MOVE 0,390:DRAW 639,390,3:MOVE 0,362:DRAW 639,362
220 PAPER 2:PEN 1:LOCATE 9,2:PRINT"♣ ♦  JEUX DE LOGIQUE  ♥ ♠"
230 IF tape THEN GOSUB 1200 ELSE PAPER 0:LOCATE 4,24:PRINT"Tape 1, 2 ou 3.       Q : quitter"
240 choice=1:FOR game=3 TO 1 STEP -1:READ file$(game),title$(game),seconds(game),a$,b$
250 PAPER 0:PEN 1:LOCATE 9,6*game+1:PRINT a$:LOCATE 9,6*game+2:PRINT b$
260 GOSUB 1000:NEXT
300 REM ---- Main loop. RND runs on, so that no two games are alike.
310 k$=UPPER$(INKEY$):IF k$="" THEN luck!=RND:GOTO 310
320 REM Each game has three keys: the last is its digit's, unshifted, on a French CPC
330 game=(INSTR("1E&2C{3J"+CHR$(34),k$)+2)\3:IF game THEN choice=game:GOTO 400
340 IF k$="Q" THEN KEY DEF 66,0,252:MODE 1:INK 1,24:INK 2,20:INK 3,6:PAPER 0:PEN 1:END
350 IF k$=CHR$(240) OR k$=CHR$(11) THEN game=choice:choice=(choice+1)MOD 3+1:GOSUB 1100
360 IF k$=CHR$(241) OR k$=CHR$(10) THEN game=choice:choice=choice MOD 3+1:GOSUB 1100
370 IF INSTR(" XZ"+CHR$(13)+CHR$(224),k$)=0 THEN 310
400 REM ---- Start the game. The ! keeps a tape from asking for a key.
410 KEY DEF 66,0,252:PAPER 0:MODE 1:PEN 3:LOCATE 2,8:PRINT"Chargement : ";title$(choice):PEN 1
420 IF tape THEN GOSUB 1300
430 RUN"!"+file$(choice)
1000 REM ---- Draw an entry's box and its title. In: game, choice
1010 lit=(game=choice):ORIGIN 48,438-96*game,0,639,399,0
1020 MOVE 0,0:DRAW 542,0,1-2*lit:DRAW 542,-80:DRAW 0,-80:DRAW 0,0
1030 PAPER -3*lit:PEN 3+3*lit:LOCATE 5,6*game-1:PRINT game;" ";title$(game);" ":RETURN
1100 REM ---- Move the light. In: game, the one that had it, and choice
1110 GOSUB 1000:game=choice:GOTO 1000
1200 REM ---- On a tape: a player that ignores the motor would run past the games
1210 PAPER 0:PEN 3:LOCATE 2,23:PRINT"Si la bande tourne, mets-la en PAUSE."
1220 PEN 1:LOCATE 2,24:PRINT"Puis tape 1, 2 ou 3.    Q : quitter":RETURN
1300 REM ---- On a tape: how long it takes, and what to do. In: choice
1310 LOCATE 2,10:PRINT"Compte environ";:n=seconds(choice)
1315 IF n<60 THEN PRINT n;"secondes." ELSE PRINT CINT(n/60);"minutes."
1320 LOCATE 2,14:PRINT"Si la bande est en pause, relance la"
1330 PRINT" LECTURE maintenant."
1340 LOCATE 2,17:PRINT"Si elle a tourné pendant ton choix,"
1350 PRINT" reprends-la depuis le début.":RETURN
2000 REM ---- The games, from the last: file, title, seconds on tape, two lines about it
2010 DATA JS49,"Eleusis du magazine",25,"Le jeu tel que le décrivait","Jeux & Stratégie numéro 49."
2020 DATA CASSE,"Casse-code",390,"Perce le secret des pions,","ou défie l'ordinateur."
2030 DATA ELEUSIS,"Eleusis",175,"Devine la règle secrète","qui gouverne les cartes."
