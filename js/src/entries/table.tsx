import { widget } from "../mount";
import { Screen } from "../screens/Screen";

export default widget(Screen);
