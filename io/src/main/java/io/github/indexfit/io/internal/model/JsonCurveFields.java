package io.github.indexfit.io.internal.model;

import io.github.indexfit.internal.term.CurveFields;
import io.github.indexfit.io.internal.json.JsonMembers;

/** A curve's fields, read from its object in a model file. */
record JsonCurveFields(JsonMembers members) implements CurveFields {
    @Override
    public String string(String key) {
        return members.string(key);
    }

    @Override
    public double number(String key) {
        return members.number(key);
    }

    @Override
    public double[] numbers(String key) {
        return members.numbers(key);
    }

    @Override
    public double[] numbers(String key, int length) {
        return members.numbers(key, length);
    }

    @Override
    public RuntimeException fault(String key, String wanted) {
        return members.fault(key, wanted);
    }
}
