@echo off
rem Lets Explorer open campaigns with Garou Desk, for this user. Run it again after moving this folder.
setlocal
set "program=%~dp0Garou Desk.exe"
set "classes=HKCU\Software\Classes"
reg add "%classes%\GarouDesk.Campaign" /ve /d "Garou Desk campaign" /f >nul
if errorlevel 1 exit /b 1
reg add "%classes%\GarouDesk.Campaign\DefaultIcon" /ve /d "%program%,0" /f >nul
if errorlevel 1 exit /b 1
rem The caret keeps cmd's count of quotes even, so that an ampersand in the folder's name stays inside them.
reg add "%classes%\GarouDesk.Campaign\shell\open\command" /ve /d ^"\"%program%\" \"%%1\"^" /f >nul
if errorlevel 1 exit /b 1
reg add "%classes%\.garou" /ve /d GarouDesk.Campaign /f >nul
if errorlevel 1 exit /b 1
rem Other programs have .json files too, so this only joins their "Open with" list.
reg add "%classes%\.json\OpenWithProgids" /v GarouDesk.Campaign /t REG_SZ /d "" /f >nul
if errorlevel 1 exit /b 1
echo Garou Desk now opens .garou files, and is under "Open with" for .json files.
pause
