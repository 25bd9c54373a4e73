package io.github.indexfit.cli.internal.engine;

import io.github.indexfit.cli.internal.shell.Failures;
import io.github.indexfit.cli.internal.shell.Terminal;
import io.github.indexfit.io.internal.memory.BinaryInput;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;

/** {@code indexfit engine}: answers each request on standard input with one line on standard output. */
public final class Engine {
    /** After so long without a request, the heap of a large job goes back to the system. */
    private static final int IDLE_SECONDS = 10;

    /** The serial collector takes this many collections to shrink its heap in full. */
    private static final int SHRINKING_STEPS = 4;

    private Engine() {}

    /** Never returns. The process ends with its input or its parent, even in the middle of a fit. */
    public static void serveParent() {
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        System.setOut(System.err);
        // A fork of the parent may hold the input open.
        ProcessHandle.current()
                .parent()
                .ifPresent(
                        parent -> start("indexfit-parent", () -> parent.onExit().join()));
        BlockingQueue<Request> requests = new SynchronousQueue<>();
        start("indexfit-requests", () -> read(requests));
        runAndExit(() -> answer(requests, replies));
    }

    private static void read(BlockingQueue<Request> requests) throws IOException, InterruptedException {
        BinaryInput input = new BinaryInput(new FileInputStream(FileDescriptor.in).getChannel());
        while (true) {
            Request request = Request.read(input);
            requests.put(request);
            request.receive(input);
        }
    }

    private static void answer(BlockingQueue<Request> requests, OutputStream replies)
            throws IOException, InterruptedException {
        EngineCache cache = new EngineCache();
        while (true) {
            Request request = requests.poll(IDLE_SECONDS, TimeUnit.SECONDS);
            if (request == null) {
                for (int step = 0; step < SHRINKING_STEPS; step++) {
                    System.gc();
                }
                request = requests.take();
            }
            // JSON has line breaks only between its tokens.
            String line = new Reply(request, cache).json().text().replace('\n', ' ') + '\n';
            replies.write(line.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static void start(String name, Loop loop) {
        new Thread(() -> runAndExit(loop), name).start();
    }

    private static void runAndExit(Loop loop) {
        try {
            loop.run();
            System.exit(0);
        } catch (EOFException e) {
            System.exit(0);
        } catch (IOException | InterruptedException | RuntimeException | Error failure) {
            System.exit(Failures.report(failure, Terminal.ofProcess()));
        }
    }

    private interface Loop {
        void run() throws IOException, InterruptedException;
    }
}
