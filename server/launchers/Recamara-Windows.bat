@echo off
rem Installs what is missing and starts Recamara. It uses no (blocks), which a bracket in a folder's name would break.
setlocal DisableDelayedExpansion
set "HERE=%~dp0"
chcp 65001 >nul
title Recámara

if exist "%HERE%..\..\pyproject.toml" goto find_uv
echo Primero extrae todo el ZIP: clic derecho, Extraer todo. Este archivo tiene que quedarse en su carpeta.
echo Extract the whole ZIP first: right-click, Extract All. This file has to stay in its folder.
goto fail

:find_uv
set "UV_PROGRAM=%HERE%.uv\uv.exe"
if exist "%UV_PROGRAM%" goto run
where /q uv
if errorlevel 1 goto download
set "UV_PROGRAM=uv"
goto run

:download
echo Descargando uv, que instala Python...
echo Downloading uv, which installs Python...
set "UV_UNMANAGED_INSTALL=%HERE%.uv"
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
if exist "%UV_PROGRAM%" goto run
echo.
echo No se pudo descargar uv. La primera vez hace falta conexión a internet.
echo uv could not be downloaded. The first start needs an internet connection.
goto fail

:run
"%UV_PROGRAM%" run --script "%HERE%launch.py"
if %errorlevel% equ 0 exit /b 0
if %errorlevel% equ 130 exit /b 0
echo.
echo Recámara se ha detenido. El motivo está más arriba.
echo Recámara has stopped. The reason is above.

:fail
echo.
echo Pulsa una tecla para cerrar. / Press any key to close.
pause >nul
exit /b 1
