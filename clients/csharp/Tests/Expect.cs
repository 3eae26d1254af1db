using System;
using System.Collections.Generic;
using System.Numerics;

namespace Stockstill.Tests
{
    internal static class Expect
    {
        public static void That(bool holds, string what)
        {
            if (!holds) throw new InvalidOperationException($"Expected {what}");
        }

        public static void Equal<T>(T actual, T expected) =>
            That(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, not {actual}");

        public static void Near(float actual, float expected, float within = 0.01f) =>
            That(Math.Abs(actual - expected) <= within, $"{expected}, not {actual}");

        public static void Near(Vector3 actual, Vector3 expected, float within = 0.01f) =>
            That(Vector3.Distance(actual, expected) <= within, $"{expected}, not {actual}");

        public static void Says(string text, string part) => That(text.Contains(part), $"\"{part}\" in:\n{text}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"Expected a {typeof(T).Name}");
        }
    }
}
