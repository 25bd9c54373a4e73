package io.github.indexfit.internal.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdTest {
    /** The value of CLOSE in a copy of the class that is initialised while this property is set. */
    private static Object loadedWith(String name, String value) throws Exception {
        // The suite's own copy must be initialised first, or it could see the property.
        URL classes = Threshold.CLOSE
                .getDeclaringClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation();
        String property = "indexfit.threshold." + name;
        String before = System.setProperty(property, value);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader())) {
            Class<?> copy = Class.forName(Threshold.class.getName(), true, loader);
            return copy.getMethod("get").invoke(copy.getField("CLOSE").get(null));
        } finally {
            if (before == null) {
                System.clearProperty(property);
            } else {
                System.setProperty(property, before);
            }
        }
    }

    @Test
    void aPropertyReplacesAThreshold() throws Exception {
        assertThat(loadedWith("CLOSE", "12.5")).isEqualTo(12.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CLOZE", "close"})
    void anUnknownNameIsRefused(String name) {
        assertThatThrownBy(() -> loadedWith(name, "1"))
                .hasRootCauseInstanceOf(IllegalArgumentException.class)
                .hasRootCauseMessage("The property indexfit.threshold." + name + " names no threshold.");
    }
}
