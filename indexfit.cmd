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
rem The JVM refuses to start with two collectors.
set "COLLECTOR=-XX:+UseSerialGC"
set | findstr /r /i "^JAVA_OPTS=.*-XX:+Use[a-z0-9]*GC\> ^JDK_JAVA_OPTIONS=.*-XX:+Use[a-z0-9]*GC\> ^JAVA_TOOL_OPTIONS=.*-XX:+Use[a-z0-9]*GC\> ^_JAVA_OPTIONS=.*-XX:+Use[a-z0-9]*GC\>" >nul
if not errorlevel 1 set "COLLECTOR="

rem These are the flags of the script indexfit, which gives their reasons.
"%JAVA%" -Xlog:disable -XX:-PrintWarnings -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:MaxRAMPercentage=70 ^
    -XX:CompileCommand=quiet "-XX:CompileCommand=CompileThresholdScaling,*VectorLoops::*,0.01" ^
    "-XX:CompileCommand=dontinline,*Loops::*" ^
    -XX:FreqInlineSize=40 -XX:InlineSmallCode=400 -XX:LoopMaxUnroll=2 -XX:Tier4BackEdgeThreshold=2000000 ^
    -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=100000 ^
    -XX:Tier3BackEdgeThreshold=5000 -XX:Tier3MinInvocationThreshold=10 -XX:Tier3CompileThreshold=1000 ^
    -XX:+UnlockDiagnosticVMOptions -XX:-C1ProfileBranches ^
    -XX:PretenureSizeThreshold=1000k -Dsun.misc.unsafe.memory.access=allow %COLLECTOR% %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
