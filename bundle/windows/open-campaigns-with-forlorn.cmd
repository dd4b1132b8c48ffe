@echo off
rem Have Forlorn open .forlorn files, for this user. Run it again if you move this folder.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.forlorn" /ve /d Forlorn.Campaign /f
reg add "%classes%\Forlorn.Campaign" /ve /d "Forlorn campaign" /f
reg add "%classes%\Forlorn.Campaign\DefaultIcon" /ve /d "%~dp0Forlorn.exe,0" /f
reg add "%classes%\Forlorn.Campaign\shell\open\command" /ve /d "\"%~dp0Forlorn.exe\" \"%%1\"" /f
pause
