using System.Globalization;
using System.Text;

namespace Stockstill.Unity
{
    /// <summary>Values written so that both TOML and JSON read them back, whatever the user's culture.</summary>
    internal static class Literal
    {
        public static string Of(int number) => number.ToString(CultureInfo.InvariantCulture);

        public static string Exact(float number) => number.ToString("G9", CultureInfo.InvariantCulture);

        /// <summary>To four places, which hides the noise of the engine's arithmetic.</summary>
        public static string Rounded(float number)
        {
            string text = ((double)number).ToString("0.####", CultureInfo.InvariantCulture);
            return text == "-0" ? "0" : text;
        }

        public static string Of(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (char.IsControl(letter))
                {
                    quoted.Append("\\u").Append(((int)letter).ToString("X4", CultureInfo.InvariantCulture));
                    continue;
                }
                if (letter is '"' or '\\') quoted.Append('\\');
                quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }
    }
}
