10 REM Snake. Steer with the cursor keys or the joystick
20 REM x(), y(): the body, as a ring from tail to head
30 REM cell(): 1 is a wall or the body, 2 is food
40 DEFINT a-z:DIM x(255),y(255),cell(20,24)
50 MODE 0:BORDER 0:INK 0,0:INK 1,26:INK 2,18:INK 3,6:INK 4,11
60 PEN 4:FOR i=1 TO 20:col=i:row=2:GOSUB 700:row=24:GOSUB 700:NEXT
70 FOR i=3 TO 23:row=i:col=1:GOSUB 700:col=20:GOSUB 700:NEXT
80 PEN 1:LOCATE 1,1:PRINT"SNAKE: steer to go"
90 x(0)=10:y(0)=13:cell(10,13)=1:PEN 2:LOCATE 10,13:PRINT CHR$(231);
100 WHILE dx=0 AND dy=0:GOSUB 400:WEND
110 RANDOMIZE TIME:grow=3:GOSUB 600
200 REM Main loop
210 later!=TIME+45:WHILE TIME<later!:GOSUB 400:WEND
220 col=x(head)+dx:row=y(head)+dy:lastx=dx:lasty=dy
230 found=cell(col,row):IF found=1 THEN 800
240 head=(head+1)AND 255:x(head)=col:y(head)=row
250 cell(col,row)=1:PEN 2:LOCATE col,row:PRINT CHR$(231);
260 IF found=2 THEN score=score+1:grow=-2*(score<100):SOUND 1,80,6:GOSUB 600
270 IF grow THEN grow=grow-1:GOTO 210
280 cell(x(tail),y(tail))=0:LOCATE x(tail),y(tail):PRINT" ";
290 tail=(tail+1)AND 255:GOTO 210
400 REM Steer, but never straight back. Out: dx, dy
410 stick=JOY(0)
420 IF(INKEY(0)=0 OR stick AND 1)AND lasty=0 THEN dx=0:dy=-1
430 IF(INKEY(2)=0 OR stick AND 2)AND lasty=0 THEN dx=0:dy=1
440 IF(INKEY(8)=0 OR stick AND 4)AND lastx=0 THEN dx=-1:dy=0
450 IF(INKEY(1)=0 OR stick AND 8)AND lastx=0 THEN dx=1:dy=0
460 RETURN
600 REM Put down food, and show the score
610 col=2+INT(RND*18):row=3+INT(RND*21):IF cell(col,row) THEN 610
620 cell(col,row)=2:PEN 3:LOCATE col,row:PRINT CHR$(228);
630 PEN 1:LOCATE 1,1:PRINT"SCORE";score;SPACE$(10);:RETURN
700 REM A piece of wall. In: col, row
710 cell(col,row)=1:LOCATE col,row:PRINT CHR$(207);:RETURN
800 REM The end
810 SOUND 1,0,40,12,0,0,20:PEN 1:LOCATE 3,12:PRINT" SPACE or FIRE  "
820 WHILE INKEY(47)<0 AND JOY(0)<16:WEND:RUN
