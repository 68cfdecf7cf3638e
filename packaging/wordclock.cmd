@echo off
rem The packaged app's command line.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Wordclock.exe" "%~dp0..\app\dist\cli\main.js" %*
exit /b %errorlevel%
