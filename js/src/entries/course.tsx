import { Course } from "../course/Course";
import styles from "../course/course.css";
import { widget } from "../mount";

export default widget(Course, styles);
