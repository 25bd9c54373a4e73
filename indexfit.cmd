@echo off
rem Runs indexfit on Windows. In a checkout, first builds the jar if it is missing.
rem After changing the source, delete cli\target\indexfit.jar to build it again.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
set "JAR=%~dp0indexfit.jar"
if exist "%~dp0pom.xml" set "JAR=%~dp0cli\target\indexfit.jar"

rem Older versions, up to 15, lack this module.
"%JAVA%" --describe-module jdk.incubator.vector >nul 2>&1
if errorlevel 1 (
    echo indexfit: found no Java 17 or later. Install a JDK, or set JAVA_HOME to one. 1>&2
    exit /b 1
)
if exist "%JAR%" goto run

echo indexfit: building 1>&2
pushd "%~dp0"
call .\mvnw.cmd -B -q -Dquick -Dmaven.test.skip -pl cli -am package 1>&2 <nul
popd
if not exist "%JAR%" (
    echo indexfit: the build failed. It needs a JDK 17 or later and, the first time, the network. 1>&2
    exit /b 1
)

:run
"%JAVA%" -XX:MaxRAMPercentage=70 -XX:FreqInlineSize=40 -XX:InlineSmallCode=400 -XX:LoopMaxUnroll=2 -XX:Tier4BackEdgeThreshold=2000000 -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
