package io.github.indexfit.internal.convert;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The private constructor and getter of each public type that wraps an internal one, registered as it is initialised. */
public final class Wrappers {
    private static final Map<Class<?>, Wrapper<?, ?>> REGISTERED = new ConcurrentHashMap<>();

    private Wrappers() {}

    private record Wrapper<P, I>(Class<P> outer, Class<I> inner, Function<I, P> constructor, Function<P, I> getter) {
        Object wrap(Object value) {
            return constructor.apply(inner.cast(value));
        }

        Object unwrap(Object value) {
            return getter.apply(outer.cast(value));
        }
    }

    public static <P, I> void register(Class<P> outer, Class<I> inner, Function<I, P> wrap, Function<P, I> unwrap) {
        REGISTERED.put(outer, new Wrapper<>(outer, inner, wrap, unwrap));
    }

    public static <P> P wrap(Class<P> outer, Object value) {
        try {
            MethodHandles.lookup().ensureInitialized(outer);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return outer.cast(Objects.requireNonNull(REGISTERED.get(outer)).wrap(value));
    }

    public static <I> I unwrap(Class<I> inner, Object wrapped) {
        return inner.cast(
                Objects.requireNonNull(REGISTERED.get(wrapped.getClass())).unwrap(wrapped));
    }
}
